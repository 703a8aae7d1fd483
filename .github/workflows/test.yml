name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 3" # Wednesday, since Go is usually released on a Tuesday
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    name: Pinned releases
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26" # the oldest that the README allows
          cache: false
      - name: Allow user namespaces, in which ppc64 programs start their children
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # When Go has a new minor version, "stable" fails here until the series is moved to it.
  newest:
    name: Newest point release (${{ matrix.go }})
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        go: [stable, oldstable]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: ${{ matrix.go }}
          cache: false
      - name: Allow user namespaces, in which ppc64 programs start their children
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run the default suite
        run: ./scripts/test.sh --release "$(go env GOVERSION)"
      - name: Check that the newest x/crypto is tuned
        if: ${{ !cancelled() && matrix.go == 'stable' }}
        run: ./scripts/test.sh modules --release "$(go env GOVERSION)" --run XCrypto
