// Stands in for the parts of a static glibc that would load files: iconv's modules, and the C.UTF-8
// locale in which libarchive spells names. The linker sends each call of NAME to __wrap_NAME.
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <unistr.h>
#include <wchar.h>

void* libiconv_open(const char* to, const char* from);
size_t libiconv(void* converter, char** from, size_t* unread, char** to, size_t* room);
int libiconv_close(void* converter);
char* __real_nl_langinfo(nl_item item);

void* __wrap_iconv_open(const char* to, const char* from) { return libiconv_open(to, from); }

size_t __wrap_iconv(void* converter, char** from, size_t* unread, char** to, size_t* room) {
  return libiconv(converter, from, unread, to, room);
}

int __wrap_iconv_close(void* converter) { return libiconv_close(converter); }

// The machine's locale files may be for another glibc, so they are never read.
locale_t __wrap_newlocale(int categories, const char* name, locale_t base) {
  (void)categories, (void)name, (void)base;
  return LC_GLOBAL_LOCALE;
}

char* __wrap_nl_langinfo(nl_item item) {
  return item == CODESET ? "UTF-8" : __real_nl_langinfo(item);
}

// libarchive passes whole names, so a character is never split between two calls.
size_t __wrap_mbrtowc(wchar_t* wide, const char* bytes, size_t size, mbstate_t* state) {
  (void)state;
  ucs4_t character = 0;
  const int length = size > 0 ? u8_mbtoucr(&character, (const uint8_t*)bytes, size) : -1;
  if (length < 0) {
    errno = EILSEQ;
    return (size_t)-1;
  }
  if (wide) *wide = (wchar_t)character;
  return character == 0 ? 0 : (size_t)length;
}

// The most bytes of a character, which is the room that callers leave for wcrtomb().
size_t __wrap___ctype_get_mb_cur_max(void) { return 4; }

size_t __wrap_wcrtomb(char* bytes, wchar_t wide, mbstate_t* state) {
  (void)state;
  const int length = u8_uctomb((uint8_t*)bytes, (ucs4_t)wide, 4);
  if (length < 0) errno = EILSEQ;
  return (size_t)length;
}
