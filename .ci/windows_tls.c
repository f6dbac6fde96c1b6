// The directory of thread-local variables. Microsoft's C library has one, and Wine's does not.
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker look for these names.
unsigned long _tls_index;

// The linker sorts the program's variables between these two.
__attribute__((section(".tls"))) char _tls_start;
__attribute__((section(".tls$ZZZ"))) char _tls_end;

const struct {
    void *start, *end, *index, *callbacks;
    unsigned long zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, 0, 0, 0};
// NOLINTEND(bugprone-reserved-identifier)
