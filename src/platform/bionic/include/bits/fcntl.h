/* musl's headers are the build machine's. These flags have other values in an ARM64 kernel. */
#include_next <bits/fcntl.h>

#undef O_DIRECTORY
#undef O_NOFOLLOW
#undef O_DIRECT
#undef O_LARGEFILE
#undef O_TMPFILE
#define O_DIRECTORY 040000
#define O_NOFOLLOW 0100000
#define O_DIRECT 0200000
#define O_LARGEFILE 0400000
#define O_TMPFILE 020040000
