/* The part of tracer.c that reports what has changed in memory. It keeps a copy of the stack, the
   global variables and the heap, and knows nothing of what they mean. */
#pragma once

/* These must match runner/memory/bytes.rs. */
enum { PAGE_WORDS = 128, PAGE_BYTES = 8 * PAGE_WORDS, MAX_WATCHED_BYTES = 1 << 18 };
enum { MAX_PAGES = 1 << 15, BUCKETS = 4093, STACK_WORDS = 4 << 20 };

typedef struct Page {
    Word address, users, is_new;
    struct Page *next;
    Word copy[PAGE_WORDS];
} Page;

/* Those with no users are free. */
static Page pages[MAX_PAGES], *buckets[BUCKETS], *free_pages;
static int page_count, has_too_many_pages;
static Word stack_copy[STACK_WORDS], stack_top, words_compared;

/* Adds a user to each page of a block, or takes one away. */
static void watch(Word address, Word size, int change) {
    Word end = address + (size < MAX_WATCHED_BYTES ? size : MAX_WATCHED_BYTES);
    for (address -= address % PAGE_BYTES; size > 0 && address < end; address += PAGE_BYTES) {
        Page **link = &buckets[address / PAGE_BYTES % BUCKETS];
        while (*link && (*link)->address != address) link = &(*link)->next;
        if (!*link && change < 0) continue;
        if (!*link) {
            Page *page = free_pages ? free_pages : page_count < MAX_PAGES ? &pages[page_count++] : NULL;
            has_too_many_pages |= !page;
            if (!page) return;
            free_pages = page->next;
            page->address = address, page->is_new = 1, page->next = NULL;
            *link = page;
        }
        Page *page = *link;
        page->users += (Word)change;
        if (page->users == 0) *link = page->next, page->next = free_pages, free_pages = page;
    }
}

static int differs(const Word *now, const Word *copy, Word count) {
    typedef Word Pair __attribute__((vector_size(16), aligned(8), may_alias));
    const Pair *ours = (const Pair *)now, *theirs = (const Pair *)copy;
    Pair bits = {0, 0};
    for (Word index = 0; index < count / 2; index += 4) {
        bits |= (ours[index] ^ theirs[index]) | (ours[index + 1] ^ theirs[index + 1]) |
                (ours[index + 2] ^ theirs[index + 2]) | (ours[index + 3] ^ theirs[index + 3]);
    }
    return (bits[0] | bits[1]) != 0;
}

static void add_changes(const Word *now, Word *copy, Word count) {
    enum { BLOCK = 32 };
    words_compared += count;
    for (Word index = 0; index < count; index++) {
        if (index % BLOCK == 0 && index + BLOCK <= count && !differs(now + index, copy + index, BLOCK)) {
            index += BLOCK - 1;
        } else if (now[index] != copy[index]) {
            Word first = index, word = copy[index] = now[index];
            while (index + 1 < count && now[index + 1] == word && copy[index + 1] != word) copy[++index] = word;
            add_event("fill", (Word[]){(Word)(now + first), word, index - first + 1}, 3);
        }
    }
}

static void add_memory(Word stack_pointer) {
    /* Clang may leave the stack pointer in the middle of a word, in a function that calls no other. */
    Word count = (stack_top - stack_pointer + 7) / 8;
    if (count <= STACK_WORDS) add_changes((Word *)stack_top - count, stack_copy + STACK_WORDS - count, count);
    for (Page *page = pages; page < pages + page_count; page++) {
        if (page->users == 0) continue;
        if (page->is_new) {
            page->is_new = 0;
            for (int index = 0; index < PAGE_WORDS; index++) page->copy[index] = 0;
            add_event("fill", (Word[]){page->address, 0, PAGE_WORDS}, 3);
        }
        add_changes((Word *)page->address, page->copy, PAGE_WORDS);
    }
}
