// A qemu-user plugin that prices executed code, in instructions and by a lower
// bound on the e6500's cycles. Whenever the guest calls getppid, it writes
// "count INSTRUCTIONS HALFCYCLES" to standard output, for all that ran since the
// last call. At the guest's exit it does the same, with "exit" for "count".
// With the argument functions=on, such a line follows one of the form
// "in INSTRUCTIONS HALFCYCLES FUNCTION" for each block that ran.

#include <endian.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "qemu.h"

enum { PPC64_GETPPID = 64, PPC64_EXIT_GROUP = 234 };

// The units of the e6500 that can limit a block. It has one of each.
enum unit { MULTIPLIER, LOAD_STORE, PERMUTE, VECTOR, UNITS };

// A use is the unit that an instruction holds, and for how many cycles.
struct use {
	enum unit unit;
	unsigned cycles;
};

static const struct use unlimited = {.cycles = 0};

static bool is_permute(uint32_t word) {
	unsigned form = word & 63, extended = word & 2047;
	if (form == 43 || form == 44) // vperm, vsldoi
		return true;
	if (extended == 452 || extended == 708) // vsl, vsr
		return true;
	// The merges, splats and shifts by octet, and the packs and unpacks.
	return form == 12 || form == 14;
}

static struct use use_of_extended(unsigned extended) {
	switch (extended & 511) { // without the overflow bit
	case 11: case 75: case 235: // mulhwu, mulhw, mullw
		return (struct use){MULTIPLIER, 1};
	case 9: case 73: case 233: // mulhdu, mulhd, mulld
		return (struct use){MULTIPLIER, 4};
	}
	if (extended == 6 || extended == 38) // lvsl, lvsr
		return (struct use){PERMUTE, 1};
	switch (extended & 31) { // the columns of indexed accesses, cache operations and barriers
	case 7: case 12: case 13: case 20: case 21: case 22: case 23:
		return (struct use){LOAD_STORE, 1};
	}
	return unlimited;
}

static struct use use_of(uint32_t word) {
	unsigned primary = word >> 26;
	if (primary == 7) // mulli
		return (struct use){MULTIPLIER, 2};
	if (primary == 4)
		return (struct use){is_permute(word) ? PERMUTE : VECTOR, 1};
	if (primary == 60) // VSX, which only the peers' cores have
		return (struct use){VECTOR, 1};
	if (primary == 31)
		return use_of_extended(word >> 1 & 1023);
	if (primary >= 32 && primary != 59 && primary != 63)
		return (struct use){LOAD_STORE, 1};
	return unlimited;
}

// A price is what one translated block costs, and how often it ran.
struct price {
	uint64_t runs, reported;
	unsigned instructions, half_cycles;
	const char *function;
	struct price *next;
};

static struct price *_Atomic prices;
static bool by_function;

static void translated(plugin_id id, struct block *b) {
	struct price *p = calloc(1, sizeof *p);
	unsigned busy[UNITS] = {0};
	p->instructions = p->half_cycles = qemu_plugin_tb_n_insns(b);
	for (size_t i = 0; i < p->instructions; i++) {
		uint32_t word;
		memcpy(&word, qemu_plugin_insn_data(qemu_plugin_tb_get_insn(b, i)), sizeof word);
		struct use use = use_of(be32toh(word));
		busy[use.unit] += 2 * use.cycles;
		if (busy[use.unit] > p->half_cycles)
			p->half_cycles = busy[use.unit];
	}
	const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(b, 0));
	p->function = function && *function ? function : "?";
	p->next = prices; // qemu-user translates one block at a time
	prices = p;
	// The addition is not atomic, but the jobs run one thread of Go code at a time.
	qemu_plugin_register_vcpu_tb_exec_inline(b, INLINE_ADD, &p->runs, 1);
}

static void called(plugin_id id, unsigned cpu, int64_t number) {
	if (number != PPC64_GETPPID && number != PPC64_EXIT_GROUP)
		return;
	uint64_t instructions = 0, half_cycles = 0;
	for (struct price *p = prices; p; p = p->next) {
		uint64_t runs = p->runs - p->reported;
		if (runs == 0)
			continue;
		p->reported += runs;
		instructions += runs * p->instructions;
		half_cycles += runs * p->half_cycles;
		if (by_function)
			printf("in %" PRIu64 " %" PRIu64 " %s\n", runs * p->instructions, runs * p->half_cycles, p->function);
	}
	printf("%s %" PRIu64 " %" PRIu64 "\n", number == PPC64_GETPPID ? "count" : "exit", instructions, half_cycles);
	fflush(stdout);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
	by_function = argc > 0 && strcmp(argv[0], "functions=on") == 0;
	qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
	qemu_plugin_register_vcpu_syscall_cb(id, called);
	return 0;
}
