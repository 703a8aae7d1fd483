package harness

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// OverlayFlag returns the flag that makes the go command read each key of
// replace from its value, or not at all if that is empty.
func OverlayFlag(replace map[string]string) (string, error) {
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	file, err := OverlayFile(".json", data)
	return "-overlay=" + file, err
}

// OverlayFile returns the path of a file in the cache that holds data. cgo
// knows a Go file by its extension.
func OverlayFile(extension string, data []byte) (string, error) {
	dir, err := CacheDir("overlays")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, fmt.Sprintf("%.8x%s", sha256.Sum256(data), extension))
	if old, _ := os.ReadFile(file); string(old) != string(data) {
		err = os.WriteFile(file, data, 0o666)
	}
	return file, err
}
