// Package lfs recognises what a clone holds in place of a large file, until Git LFS has fetched that.
package lfs

import (
	"bytes"
	"errors"
)

// ErrPointer is the error for a file that IsPointer.
var ErrPointer = errors.New("the file is a Git LFS pointer, not the data: run git lfs pull")

// IsPointer judges a file by its first bytes.
func IsPointer(head []byte) bool { return bytes.HasPrefix(head, []byte("version https://git-lfs.")) }
