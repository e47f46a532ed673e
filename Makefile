# The C library, for Linux, the BSDs and macOS. On Windows, use CMake.
VERSION := 0.3.0

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
CFLAGS ?= -O2

OUT := build/c
OBJECTS := $(OUT)/parser.o $(OUT)/scanner.o
QUERIESDIR := $(DATADIR)/tree-sitter/queries/ptx
ABI_VERSION := $(shell awk '$$2 == "LANGUAGE_VERSION" { print $$3 }' src/parser.c)
SOVERSION := $(ABI_VERSION).$(firstword $(subst ., ,$(VERSION)))

STATIC := libtree-sitter-ptx.a
ifeq ($(shell uname),Darwin)
  LINK_NAME := libtree-sitter-ptx.dylib
  DYNAMIC := libtree-sitter-ptx.$(SOVERSION).dylib
  DYNAMIC_FLAGS := -dynamiclib -install_name @rpath/$(DYNAMIC)
else
  LINK_NAME := libtree-sitter-ptx.so
  DYNAMIC := $(LINK_NAME).$(SOVERSION)
  DYNAMIC_FLAGS := -shared -Wl,-soname,$(DYNAMIC)
endif

.PHONY: all install uninstall clean

all: $(OUT)/$(STATIC) $(OUT)/$(DYNAMIC)

$(OUT)/%.o: src/%.c $(wildcard src/*/*.h)
	mkdir -p $(OUT)
	$(CC) -std=c11 -fPIC -Isrc $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(OUT)/$(STATIC): $(OBJECTS)
	$(AR) rcs $@ $^

$(OUT)/$(DYNAMIC): $(OBJECTS)
	$(CC) $(DYNAMIC_FLAGS) $(LDFLAGS) $^ -o $@

install: all
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)/tree_sitter' '$(DESTDIR)$(QUERIESDIR)'
	install -m 644 $(OUT)/$(STATIC) '$(DESTDIR)$(LIBDIR)'
	install -m 755 $(OUT)/$(DYNAMIC) '$(DESTDIR)$(LIBDIR)'
	ln -sf $(DYNAMIC) '$(DESTDIR)$(LIBDIR)/$(LINK_NAME)'
	install -m 644 bindings/c/tree_sitter/tree-sitter-ptx.h '$(DESTDIR)$(INCLUDEDIR)/tree_sitter'
	install -m 644 queries/*.scm '$(DESTDIR)$(QUERIESDIR)'
	sed -e 's|@CMAKE_INSTALL_PREFIX@|$(PREFIX)|' \
	    -e 's|@CMAKE_INSTALL_FULL_LIBDIR@|$(LIBDIR)|' \
	    -e 's|@CMAKE_INSTALL_FULL_INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@CMAKE_INSTALL_FULL_DATADIR@|$(DATADIR)|' \
	    -e 's|@PROJECT_VERSION@|$(VERSION)|' \
	    bindings/c/tree-sitter-ptx.pc.in > '$(DESTDIR)$(LIBDIR)/pkgconfig/tree-sitter-ptx.pc'

uninstall:
	$(RM) $(foreach file,$(STATIC) $(DYNAMIC) $(LINK_NAME) pkgconfig/tree-sitter-ptx.pc,'$(DESTDIR)$(LIBDIR)/$(file)')
	$(RM) '$(DESTDIR)$(INCLUDEDIR)/tree_sitter/tree-sitter-ptx.h'
	$(RM) $(patsubst queries/%,'$(DESTDIR)$(QUERIESDIR)/%',$(wildcard queries/*.scm))

clean:
	$(RM) -r $(OUT)
