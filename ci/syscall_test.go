package ci

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A cStruct is what a structure of package syscall stands for. A member is
// named as the field is, in lower case after the prefix.
type cStruct struct{ name, prefix string }

var cStructs = map[string]cStruct{
	"Cmsghdr": {"struct cmsghdr", "cmsg_"}, "Dirent": {"struct dirent64", "d_"}, "EpollEvent": {"struct epoll_event", ""},
	"FdSet": {"fd_set", "fds_"}, "Flock_t": {"struct flock", "l_"}, "Fsid": {"fsid_t", ""},
	"ICMPv6Filter": {"struct icmp6_filter", ""}, "IPMreq": {"struct ip_mreq", "imr_"}, "IPMreqn": {"struct ip_mreqn", "imr_"},
	"IPv6MTUInfo": {"struct ip6_mtuinfo", "ip6m_"}, "IPv6Mreq": {"struct ipv6_mreq", "ipv6mr_"},
	"IfAddrmsg": {"struct ifaddrmsg", "ifa_"}, "IfInfomsg": {"struct ifinfomsg", "ifi_"},
	"Inet4Pktinfo": {"struct in_pktinfo", "ipi_"}, "Inet6Pktinfo": {"struct in6_pktinfo", "ipi6_"},
	"InotifyEvent": {"struct inotify_event", ""}, "Iovec": {"struct iovec", "iov_"}, "Linger": {"struct linger", "l_"},
	"Msghdr": {"struct msghdr", "msg_"}, "NlAttr": {"struct nlattr", "nla_"}, "NlMsgerr": {"struct nlmsgerr", ""},
	"NlMsghdr": {"struct nlmsghdr", "nlmsg_"}, "PtraceRegs": {"struct pt_regs", ""},
	"RawSockaddr": {"struct sockaddr", "sa_"}, "RawSockaddrInet4": {"struct sockaddr_in", "sin_"},
	"RawSockaddrInet6": {"struct sockaddr_in6", "sin6_"}, "RawSockaddrLinklayer": {"struct sockaddr_ll", "sll_"},
	"RawSockaddrNetlink": {"struct sockaddr_nl", "nl_"}, "RawSockaddrUnix": {"struct sockaddr_un", "sun_"},
	"Rlimit": {"struct rlimit", "rlim_"}, "RtAttr": {"struct rtattr", "rta_"}, "RtGenmsg": {"struct rtgenmsg", "rtgen_"},
	"RtMsg": {"struct rtmsg", "rtm_"}, "RtNexthop": {"struct rtnexthop", "rtnh_"}, "Rusage": {"struct rusage", "ru_"},
	"SockFilter": {"struct sock_filter", ""}, "SockFprog": {"struct sock_fprog", ""},
	"Stat_t": {"struct stat", "st_"}, "Statfs_t": {"struct statfs", "f_"}, "Sysinfo_t": {"struct sysinfo", ""},
	"TCPInfo": {"struct tcp_info", "tcpi_"}, "Termios": {"struct termios", "c_"},
	"Timespec": {"struct timespec", "tv_"}, "Timeval": {"struct timeval", "tv_"}, "Timex": {"struct timex", ""},
	"Tms": {"struct tms", "tms_"}, "Ucred": {"struct ucred", ""}, "Utimbuf": {"struct utimbuf", ""},
	"Utsname": {"struct utsname", ""}, "pollFd": {"struct pollfd", ""},
}

// cMembers has the members that are named otherwise.
var cMembers = map[string]string{
	"EpollEvent.Fd": "data.fd", "Fsid.X__val": "__val", "ICMPv6Filter.Data": "icmp6_filt", "Sysinfo_t.Unit": "mem_unit",
}

// noCStruct has the structures that no header describes.
var noCStruct = map[string]string{
	"RawSockaddrAny": "it is Go's own room for any address",
	"Ustat_t":        "glibc 2.28 dropped it, and the kernel does not export it",
}

var padding = regexp.MustCompile(`^(Pad|Pad_cgo_\d|X_f|X_\w*(pad|unused|reserved)\w*)$`)

// movingConstants grow with the kernel: they count or collect others, or are a default.
var movingConstants = regexp.MustCompile(`^((AF|IFA|IFLA|RTA|RTAX|RTM)_MAX|RTM_NR_\w+|MS_RMT_MASK|PTRACE_O_MASK|SOMAXCONN)$`)

// TestCgoSyscallMatchesHeaders has the C compiler assert the layout of each
// structure of package syscall, and the value of each constant that it knows.
func TestCgoSyscallMatchesHeaders(t *testing.T) {
	for goarch, endian := range map[string]string{"ppc64": "-mbig-endian", "ppc64le": "-mlittle-endian"} {
		t.Run(goarch, func(t *testing.T) {
			s := newModule(t, files{"headers.h": inTestdata(t, "syscall").read("headers.h")})
			defined := map[string]bool{}
			for _, word := range regexp.MustCompile(`\w+`).FindAllString(s.run(crossCC, endian, "-E", "-dD", "headers.h"), -1) {
				defined[word] = true
			}

			var c assertions
			var structures, constants int
			var unknown []string
			scope := syscallDefinitions(s, goarch)
			for _, name := range scope.Names() {
				switch object := scope.Lookup(name).(type) {
				case *types.TypeName:
					if layout, ok := object.Type().Underlying().(*types.Struct); ok && noCStruct[name] == "" {
						if cStructs[name].name == "" {
							t.Fatalf("cStructs lacks %s", name)
						}
						c.structure(name, layout, types.SizesFor("gc", goarch))
						structures++
					}
				case *types.Const:
					if expression := cExpression(name, defined); expression == "" {
						unknown = append(unknown, name)
					} else if !movingConstants.MatchString(name) {
						c.equal(name, expression, object.Val())
						constants++
					}
				}
			}
			s.write(files{"check.c": "#include \"headers.h\"\n" + c.String()})
			s.run(crossCC, endian, "-fsyntax-only", "-fno-diagnostics-show-caret", "check.c")
			if structures != len(cStructs) || len(unknown) > constants/20 {
				t.Errorf("checked %d of %d structures, and %d constants without %q", structures, len(cStructs), constants, unknown)
			}
			t.Logf("%d structures and %d constants match; the headers lack %q", structures, constants, unknown)
		})
	}
}

// syscallDefinitions type-checks the files that were generated from C headers.
func syscallDefinitions(s shell, goarch string) *types.Scope {
	fset := token.NewFileSet()
	own, err := parser.ParseFile(fset, "", "package syscall; type Errno uintptr; type Signal int", 0)
	s.check(err)
	parsed := []*ast.File{own}
	for _, name := range []string{"ztypes", "zerrors", "zsysnum"} {
		file, err := parser.ParseFile(fset, filepath.Join(goroot, "src", "syscall", name+"_linux_"+goarch+".go"), nil, 0)
		s.check(err)
		parsed = append(parsed, file)
	}
	pkg, err := new(types.Config).Check("syscall", fset, parsed, nil)
	s.check(err)
	return pkg.Scope()
}

// cExpression returns what a constant of package syscall stands for, or "" if C has no name for it.
func cExpression(name string, defined map[string]bool) string {
	if sized, ok := strings.CutPrefix(name, "Sizeof"); ok {
		if c, ok := cStructs[strings.Replace(sized, "Sockaddr", "RawSockaddr", 1)]; ok {
			return "sizeof(" + c.name + ")"
		}
	}
	if call, ok := strings.CutPrefix(name, "SYS_"); ok {
		name = "__NR_" + strings.ToLower(call)
	} else {
		name = strings.TrimPrefix(name, "_")
	}
	if !defined[name] {
		return ""
	}
	return name
}

// assertions is C source.
type assertions struct{ strings.Builder }

func (c *assertions) equal(what, expression string, value any) {
	fmt.Fprintf(c, "_Static_assert((%s) == %v, \"%s is %[2]v in Go\");\n", expression, value, what)
}

func (c *assertions) structure(name string, layout *types.Struct, sizes types.Sizes) {
	cType := cStructs[name]
	fields := slices.Collect(layout.Fields())
	offsets := sizes.Offsetsof(fields)
	size := sizes.Sizeof(layout)
	if last := len(fields) - 1; sizes.Sizeof(fields[last].Type()) == 0 {
		size = offsets[last] // Go pads a flexible array, on every architecture
	}
	c.equal("the size of "+name, "sizeof("+cType.name+")", size)
	for i, offset := range offsets {
		if padding.MatchString(fields[i].Name()) {
			continue
		}
		field := name + "." + fields[i].Name()
		member := cmp.Or(cMembers[field], cType.prefix+strings.ToLower(fields[i].Name()))
		c.equal("the offset of "+field, fmt.Sprintf("offsetof(%s, %s)", cType.name, member), offset)
		if size := sizes.Sizeof(fields[i].Type()); size > 0 { // else it is a flexible array
			c.equal("the size of "+field, fmt.Sprintf("sizeof(((%s *)0)->%s)", cType.name, member), size)
		}
	}
}
