package backup

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
)

// MaxBytes bounds a file, and what an archive expands to. An export of 12,000 objects takes 2 MB.
const MaxBytes = 256 << 20

var errTooBig = fmt.Errorf("it is, or expands to, more than %d MiB; export one tenant at a time", MaxBytes>>20)

// bounded fails rather than ends, so that a cut is never taken for the end of the file.
type bounded struct {
	io.Reader
	left int
}

func (b *bounded) Read(into []byte) (int, error) {
	n, err := b.Reader.Read(into)
	if b.left -= n; b.left < 0 {
		return 0, errTooBig
	}
	return n, err
}

// eachDocument gives use a file's content or, of an archive, each member that holds configuration. It writes nothing to disk.
func eachDocument(name string, use func(content []byte) error) error {
	file, err := os.Open(name)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return failure.Err
	}
	defer file.Close()
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(2); bytes.Equal(start, []byte{0x1f, 0x8b}) {
		return eachMember(buffered, use)
	}
	content, err := io.ReadAll(&bounded{buffered, MaxBytes})
	if err != nil {
		return err
	}
	return use(content)
}

func eachMember(compressed io.Reader, use func(content []byte) error) error {
	expanded, err := gzip.NewReader(compressed)
	if err != nil {
		return damaged(err)
	}
	stream := &bounded{expanded, MaxBytes}
	for archive := tar.NewReader(stream); ; {
		member, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// The checksum comes last.
			_, err = io.Copy(io.Discard, stream)
			return damaged(err)
		case err != nil:
			return damaged(err)
		case member.Size > int64(stream.left):
			return errTooBig
		case !holdsConfiguration(member):
			continue
		}
		content := make([]byte, member.Size)
		if _, err := io.ReadFull(archive, content); err != nil {
			return damaged(err)
		}
		if err := use(content); err != nil {
			return fmt.Errorf("%q: %w", member.Name, err)
		}
	}
}

// holdsConfiguration leaves out allocated ids, inventory and device packages, and what macOS adds to an archive.
func holdsConfiguration(member *tar.Header) bool {
	folder, name := path.Split(member.Name)
	return member.Typeflag == tar.TypeReg && slices.Contains([]string{".json", ".xml"}, path.Ext(name)) && name[0] != '.' &&
		!slices.Contains([]string{"idconfig", "dhcpconfig", "packages"}, path.Base(folder))
}

func damaged(err error) error {
	if err == nil || errors.Is(err, errTooBig) {
		return err
	}
	return fmt.Errorf("the archive is damaged or cut short: %w", err)
}
