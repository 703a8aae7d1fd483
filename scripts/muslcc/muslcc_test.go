package muslcc

import "testing"

func TestQuote(t *testing.T) {
	for path, want := range map[string]string{
		"/home/zoë/.cache/cc": "/home/zoë/.cache/cc",
		"/my cache/cc":        "'/my cache/cc'",
		`/"$a"/cc`:            `'/"$a"/cc'`,
		"/Ann's cache/cc":     `"/Ann's cache/cc"`,
		`/Ann's "cache"/cc`:   "",
	} {
		if got, err := Quote(path); got != want || (err != nil) != (want == "") {
			t.Errorf("Quote(%q) = %q, %v; want %q", path, got, err, want)
		}
	}
}
