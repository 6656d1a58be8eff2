#!/bin/sh
# build_kernel.sh IMAGE: compiles the guest's kernel from Debian's source, in the current directory.
set -eu
here=$(dirname "$0")
export ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu-

tar --extract --strip-components 1 --file /usr/src/linux-source-6.12.tar.xz
cp "$here/recorder.c" drivers/misc/
echo 'obj-y += recorder.o' >>drivers/misc/Makefile
make --silent KCONFIG_ALLCONFIG="$here/kernel.config" allnoconfig
make --silent --jobs "$(nproc)" Image
cp arch/arm64/boot/Image "$1"
