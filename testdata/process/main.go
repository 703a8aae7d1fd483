// Process reports what it has inherited, and does what its arguments say, one
// after the other. The tests of go_linux_ppc64_exec run it.
package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	log.SetFlags(0)
	for i, arg := range os.Args[1:] {
		verb, operand, _ := strings.Cut(arg, "=")
		number, _ := strconv.Atoi(operand)
		switch verb {
		case "cpu":
			fmt.Printf("%s has %s\n", os.Args[0], hwcap())
		case "self":
			describe()
		case "child": // gets the remaining arguments, another name and no environment
			cmd := exec.Command(cmp.Or(operand, must(os.Executable())), os.Args[i+2:]...)
			cmd.Args[0], cmd.Env, cmd.Stdout, cmd.Stderr = "the child", []string{}, os.Stdout, os.Stderr
			check(cmd.Run())
			return
		case "read":
			os.Stdout.Write(must(os.ReadFile(operand)))
		case "user":
			check(syscall.Setgroups([]int{number}))
			check(syscall.Setuid(number))
		case "bind":
			fd := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0))
			err := syscall.Bind(fd, &syscall.SockaddrInet4{Port: number, Addr: [4]byte{127, 0, 0, 1}})
			fmt.Println("bind:", err, must(syscall.Getsockname(fd)).(*syscall.SockaddrInet4).Port)
		case "raw":
			_, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_RAW|syscall.SOCK_CLOEXEC, syscall.IPPROTO_ICMP)
			fmt.Println("raw:", err)
		case "catch":
			caught := make(chan os.Signal, 1)
			signal.Notify(caught, syscall.SIGINT)
			fmt.Println(os.Getpid())
			fmt.Println("caught", <-caught)
		case "sleep":
			fmt.Println(os.Getpid())
			time.Sleep(time.Hour)
		case "exit":
			os.Exit(number)
		default:
			log.Fatal("unknown argument ", arg)
		}
	}
}

// hwcap returns AT_HWCAP, which tells QEMU's models apart.
func hwcap() string {
	for entry := range slices.Chunk(must(os.ReadFile("/proc/self/auxv")), 16) {
		if binary.BigEndian.Uint64(entry) == 16 {
			return fmt.Sprintf("%x", entry[8:])
		}
	}
	return "no AT_HWCAP"
}

// describe prints what should not depend on how the process was started.
func describe() {
	fmt.Println("user", os.Getuid(), os.Geteuid(), "group", os.Getgid(), os.Getegid(), "groups", len(must(os.Getgroups())))
	fmt.Println("parent", os.Getppid(), "in", must(syscall.Getwd()), "running", must(os.Executable()))
	fmt.Println("environment", slices.Sorted(slices.Values(os.Environ())))
	fmt.Println("network", must(os.Readlink("/proc/self/ns/net")), "umask", syscall.Umask(0))
	fmt.Println("ignoring SIGHUP", signal.Ignored(syscall.SIGHUP), "root", len(must(os.ReadDir("/"))))
	fmt.Printf("input %q\n", must(io.ReadAll(os.Stdin)))
	for _, fd := range must(os.ReadDir("/proc/self/fd")) {
		fmt.Print(fd.Name(), " ")
	}
	_, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
	fmt.Println("are open;", err)
}
