// A qemu-user plugin that counts executed instructions. Whenever the guest
// calls getppid, it writes "count N" to standard output.

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "qemu.h"

enum { PPC64_GETPPID = 64 };

static _Atomic uint64_t count;

static void executed(unsigned cpu, void *size) { count += (uintptr_t)size; }

static void translated(plugin_id id, struct block *b) {
	qemu_plugin_register_vcpu_tb_exec_cb(b, executed, NO_REGISTERS, (void *)qemu_plugin_tb_n_insns(b));
}

static void called(plugin_id id, unsigned cpu, int64_t number) {
	if (number == PPC64_GETPPID)
		dprintf(STDOUT_FILENO, "count %" PRIu64 "\n", (uint64_t)count);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
	qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
	qemu_plugin_register_vcpu_syscall_cb(id, called);
	return 0;
}
