package report

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/fatih/color"
)

// Terminal is where text goes, and whether it may have colour.
type Terminal struct {
	io.Writer
	Colour bool
	// Sections is set for a GitLab job's log, where parts can be folded.
	Sections bool
}

// printer writes lines in which every argument is treated as untrusted text.
type printer struct {
	out              *bufio.Writer
	colour, sections bool
}

// styled is text that the printer has already made safe.
type styled string

func (t Terminal) printer() *printer {
	return &printer{bufio.NewWriterSize(t, 64<<10), t.Colour, t.Sections}
}

func (p *printer) line(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = Plain(arg)
		case fmt.Stringer:
			args[i] = Plain(arg.String())
		}
	}
	fmt.Fprintf(p.out, format, args...)
	_ = p.out.WriteByte('\n') // Flush reports a failure.
}

func (p *printer) paint(attribute color.Attribute, text string) styled {
	if !p.colour || text == "" {
		return styled(Plain(text))
	}
	ink := color.New(attribute)
	ink.EnableColor()
	return styled(ink.Sprint(Plain(text)))
}

func (p *printer) heading(text string) {
	p.line("")
	p.line("%s", p.paint(color.Bold, text))
}

// open writes a title, which in a GitLab job starts a section.
func (p *printer) open(name string, title styled, folded bool) {
	if p.sections {
		fmt.Fprintf(p.out, "\x1b[0Ksection_start:%d:%s[collapsed=%t]\r\x1b[0K", time.Now().Unix(), name, folded)
	}
	p.line("%s", title)
}

func (p *printer) close(name string) {
	if p.sections {
		fmt.Fprintf(p.out, "\x1b[0Ksection_end:%d:%s\r\x1b[0K", time.Now().Unix(), name)
	}
}

// maxListed bounds a list of names in text. JSON has them all.
const maxListed = 25

func (p *printer) list(indent string, names []string) {
	for _, name := range names[:min(len(names), maxListed)] {
		p.line("%s%s", indent, name)
	}
	p.rest(indent, len(names))
}

// rest ends a list that maxListed may have cut.
func (p *printer) rest(indent string, length int) {
	if length > maxListed {
		p.line("%s... and %d more; --format json lists them all", indent, length-maxListed)
	}
}
