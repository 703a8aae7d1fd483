// A qemu-user plugin that finds floating-point and VSX accesses off a word
// boundary, for which a real core traps into the kernel. For each it writes
// "misaligned FUNCTION" to standard output. A quadword is two accesses.

#include <endian.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "qemu.h"

// is_float reports whether a load or store is of a floating-point or VSX register.
static bool is_float(uint32_t word) {
	unsigned primary = word >> 26, extended = word >> 1 & 1023, column = extended & 31;
	if (primary == 31) // indexed: lfsx to stfiwx, then the two columns of VSX
		return (column == 23 && extended >= 535) || column == 12 || column == 13;
	return (primary >= 48 && primary <= 55) || primary == 57 || primary == 61;
}

static void accessed(unsigned cpu, uint32_t info, uint64_t address, void *function) {
	// QEMU 7.2 also reports a later stvebx or stvehx here. No floating-point access is so short.
	if (address % 4 != 0 && qemu_plugin_mem_size_shift(info) >= 2)
		dprintf(STDOUT_FILENO, "misaligned %s\n", function ? (const char *)function : "?");
}

static void translated(plugin_id id, struct block *b) {
	for (size_t i = 0; i < qemu_plugin_tb_n_insns(b); i++) {
		struct instruction *insn = qemu_plugin_tb_get_insn(b, i);
		uint32_t word;
		memcpy(&word, qemu_plugin_insn_data(insn), sizeof word);
		if (is_float(be32toh(word)))
			qemu_plugin_register_vcpu_mem_cb(insn, accessed, NO_REGISTERS, LOADS_AND_STORES, (void *)qemu_plugin_insn_symbol(insn));
	}
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
	qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
	return 0;
}
