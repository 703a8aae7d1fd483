name: Board report
description: Tell us how the self-test went on real hardware, whether it passed or not.
title: "Board report: "
body:
  - type: markdown
    attributes:
      value: |
        This project is tested only under QEMU, so a report that passes helps as much as one that fails.
        Build the self-test on your PC, with your CPU in place of `e6500`:

        ```
        ./scripts/package.sh go1.27 out --selftest e6500
        ```

        Copy `out/goppc-selftest-e6500` to the board and run it. If the board has Linux 3.12, build with `go1.26`.
  - type: input
    id: board
    attributes:
      label: Board and processor
      placeholder: T2080RDB, with a QorIQ T2080
    validations:
      required: true
  - type: input
    id: system
    attributes:
      label: System
      description: The distribution or SDK with its version, and its C library.
    validations:
      required: true
  - type: textarea
    id: selftest
    attributes:
      label: The self-test's output
      description: Paste all of it, from the first line. If the program did not start, paste the error and the output of `uname -srm`.
      render: text
    validations:
      required: true
  - type: textarea
    id: programs
    attributes:
      label: Other programs
      description: What else have you run on the board? For a failure, give its output and that of `go version -m PROGRAM`.
