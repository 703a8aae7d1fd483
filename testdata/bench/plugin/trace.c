// A qemu-user plugin that sums up what the guest does between two calls of
// getppid. At the second it writes "trace" to standard output, then a line
// "KIND PC COUNT HASH" for each place that ran, and exits. The hash is of
//
//	b  the blocks that came next after the one that ends at PC
//	a  the addresses that the instruction at PC loaded from or stored to
//	v  the values that it stored, if PC is below the argument text=ADDRESS
//
// Two runs with the same lines took the same path through the same addresses.
// A function named by skip=SYMBOL is left out, with all that it calls. The guest
// must have one thread while it is traced.

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu.h"

enum { PPC64_GETPPID = 64 };

struct site {
	uint64_t pc, count, hash;
	struct site *next; // in the list of those that ran
	char kind;
};

struct traced_block {
	uint64_t start;
	bool skipped;
	struct site end, accesses[];
};

static char **skips;
static uint64_t text;
static uintptr_t guest_base;

static bool started, recording;
static uint64_t resume; // where a skipped function returns to
static struct traced_block *previous;
static struct site *ran;

static void record(struct site *s, uint64_t value) {
	if (s->count++ == 0) {
		s->next = ran;
		ran = s;
	}
	uint64_t mixed = (s->hash ^ value) * 0x9e3779b97f4a7c15;
	s->hash = (mixed ^ mixed >> 32) + 1;
}

static void executed(unsigned cpu, void *data) {
	struct traced_block *b = data;
	if (!started || (!recording && b->start != resume))
		return;
	if (previous)
		record(&previous->end, b->start);
	recording = !b->skipped;
	if (recording)
		previous = b;
	else
		resume = previous->end.pc + 4;
}

static void accessed(unsigned cpu, uint32_t info, uint64_t address, void *site) {
	if (recording)
		record(site, address);
}

static void stored(unsigned cpu, uint32_t info, uint64_t address, void *site) {
	if (recording)
		record(site, *(uint64_t *)(guest_base + address));
}

static void translated(plugin_id id, struct block *block) {
	size_t n = qemu_plugin_tb_n_insns(block);
	struct instruction *first = qemu_plugin_tb_get_insn(block, 0);
	struct traced_block *b = calloc(1, sizeof *b + n * sizeof *b->accesses);
	b->start = qemu_plugin_insn_vaddr(first);
	b->end = (struct site){.kind = 'b', .pc = b->start + 4 * (n - 1)};
	const char *symbol = qemu_plugin_insn_symbol(first);
	for (char **skip = skips; symbol && *skip; skip++)
		b->skipped |= strcmp(*skip, symbol) == 0;
	qemu_plugin_register_vcpu_tb_exec_cb(block, executed, NO_REGISTERS, b);

	bool stub = b->start < text;
	if (stub)
		guest_base = (uintptr_t)qemu_plugin_insn_haddr(first) - b->start;
	for (size_t i = 0; i < n; i++) {
		b->accesses[i] = (struct site){.kind = stub ? 'v' : 'a', .pc = b->start + 4 * i};
		qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), stub ? stored : accessed, NO_REGISTERS, LOADS_AND_STORES, &b->accesses[i]);
	}
}

static void called(plugin_id id, unsigned cpu, int64_t number) {
	if (number != PPC64_GETPPID)
		return;
	if (!started) {
		started = recording = true;
		return;
	}
	if (!recording) {
		fputs("trace: a skipped function did not return to its caller\n", stderr);
		_Exit(1);
	}
	puts("trace");
	for (struct site *s = ran; s; s = s->next)
		printf("%c %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", s->kind, s->pc, s->count, s->hash);
	// QEMU's own exit would take longer than most runs.
	_Exit(fflush(stdout) != 0);
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
	char **skip = skips = calloc(argc + 1, sizeof *skips);
	for (int i = 0; i < argc; i++) {
		if (strncmp(argv[i], "skip=", 5) == 0)
			*skip++ = strdup(argv[i] + 5);
		else if (sscanf(argv[i], "text=%" SCNx64, &text) != 1)
			return 1;
	}
	qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
	qemu_plugin_register_vcpu_syscall_cb(id, called);
	return 0;
}
