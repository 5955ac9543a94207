package run

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/nacconverge/nacconverge/schema"
	"github.com/nacconverge/nacconverge/schema/fix"
)

// Fix finds the keys of older releases that can be rewritten, and rewrites them if asked to.
// What cannot be read is left for validation to report.
func (o ModelOptions) Fix(write bool) (fixed schema.Problems, err error) {
	w, err := o.ReadSettings()
	if err != nil {
		return nil, err
	}
	for name, content := range schema.Files(w.paths, w.settings.Exclude) {
		rewritten, changes := fix.Rewrite(content)
		if write && len(changes) > 0 {
			if err := rewrite(name, rewritten); err != nil {
				return fixed, err
			}
		}
		for _, change := range changes {
			fixed = append(fixed, schema.Problem{Pos: schema.Pos{File: name, Line: change.Line}, Message: change.Message})
		}
	}
	return fixed, nil
}

// rewrite replaces a file's content at once, and leaves a link to it a link.
func rewrite(name string, content []byte) error {
	target, err := filepath.EvalSymlinks(name)
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(content))
	}
	if err != nil {
		return fmt.Errorf("rewriting %s: %w", name, err)
	}
	return nil
}
