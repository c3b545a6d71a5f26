/* What Android's own headers expect of bionic's. imports.txt decides which functions exist. */
#pragma once

#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#define __INTRODUCED_IN(level)
#define __RENAME_IF_FILE_OFFSET64(name) /* Offsets always have 64 bits here. */
