#!/bin/sh
# gcc for GOPPC=@CPU@, the ELFv2 ABI and musl. scripts/cc.sh made this file.
for arg; do
	case $arg in
	@MISFITS@)
		echo "CC has a C library for GOPPC=@CPU@, which does not fit GOPPC=${arg#*_}: use CC=\$(scripts/cc.sh ${arg#*_})" >&2
		exit 1
		;;
	esac
done
self=$(readlink -f -- "$0")
top=${self%/bin/*}
exec @GCC@ -mcpu=@MCPU@ -mabi=elfv2 -mlong-double-64 -mmusl \
	--sysroot="$top/@CPU@" -B "$top/@CPU@/lib/" -specs="$top/musl.specs" \
	-nostdinc -idirafter "$top/include" -iwithprefix include "$@"
