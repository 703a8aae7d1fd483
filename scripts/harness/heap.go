package harness

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
)

// RoomyHeap returns the variables that let Go's tools collect garbage only when
// they have grown large, which spares them a tenth to a fifth of their time.
// It returns none unless the machine has memory for two such tools on each core.
func RoomyHeap() []string {
	const size = 3 << 30
	if freeMemory() < 2*size*uint64(runtime.GOMAXPROCS(0)) {
		return nil
	}
	return []string{"GOGC=off", fmt.Sprint("GOMEMLIMIT=", uint64(size))}
}

// freeMemory returns the bytes that Linux has to spare, or a container's limit
// if that is less. On other systems it returns 0.
func freeMemory() uint64 {
	info, _ := os.ReadFile("/proc/meminfo")
	_, rest, _ := strings.Cut(string(info), "MemAvailable:")
	var kibibytes uint64
	fmt.Sscan(rest, &kibibytes)
	free := kibibytes << 10
	for _, file := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(file)
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			free = min(free, limit)
		}
	}
	return free
}
