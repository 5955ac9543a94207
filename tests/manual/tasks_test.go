package manual_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/nacconverge/nacconverge/internal/clitest"
	"github.com/nacconverge/nacconverge/sandbox/apic"
)

var update = flag.Bool("update", false, "write what the commands print into the task pages")

// A block that follows "`FILE`:" is that file or, as a diff, an edit to it. A console block is
// commands with all that they print or, after a line of three dots, with its last lines.
var codeBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w*)\n(.*?)```")

// steady replaces what differs from run to run.
var steady = [][2]string{
	{`127\.0\.0\.1:\d+`, "apic.example.net"},
	{`\d{4}-\d\d-\d\dT[\d:]+Z`, "2027-03-01T09:00:00Z"},
	{`\b[\d.]+(ms|µs|s)\b`, "2ms"},
	{`(?m) +$`, ""},
}

// reader types in what the pages say, with an APIC of its own.
type reader struct {
	*clitest.Repo
	t      *testing.T
	apic   *apic.Simulator
	status int
}

func newReader(t *testing.T) *reader {
	t.Helper()
	r := &reader{Repo: newRepo(t), t: t, apic: apic.New(apic.Options{})}
	r.Serve(r.apic, "ACI_URL", "ACI_USERNAME", apic.Username, "ACI_PASSWORD", apic.Password)
	bin := t.TempDir()
	check(t, os.Symlink(r.Command().Path, filepath.Join(bin, "converge")))
	r.Env["PATH"], r.Env["GITLAB_USER_LOGIN"] = bin+string(os.PathListSeparator)+r.Env["PATH"], "maya"
	return r
}

func (r *reader) follow(page string) {
	r.t.Helper()
	file := inProject(page)
	written := read(r.t, file)
	current := codeBlock.ReplaceAllStringFunc(written, func(block string) string {
		parts := codeBlock.FindStringSubmatch(block)
		switch name, language, text := parts[1], parts[2], parts[3]; {
		case language == "console":
			return strings.TrimSuffix(block, text+"```") + r.typeIn(text) + "```"
		case name == "":
			r.t.Fatalf("%s has a block that is neither a file nor commands:\n%s", page, text)
		case language == "diff":
			r.Replace(name, side(text, '-'), side(text, '+'))
		default:
			r.Write(name, text)
		}
		return block
	})
	if *update {
		check(r.t, os.WriteFile(file, []byte(current), 0o600))
	} else if current != written {
		same(r.t, written, current)
		r.t.Errorf("%s is out of date; run go test ./tests/manual -update, and read the page again", page)
	}
}

// side returns a diff's text before or after the edit.
func side(diff string, mark byte) string {
	var text strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] == ' ' || line[0] == mark {
			text.WriteString(line[1:])
		}
	}
	return text.String()
}

// typeIn returns the transcript as it is today. A command must succeed, unless the next one shows that it does not.
func (r *reader) typeIn(transcript string) string {
	var current strings.Builder
	steps := strings.Split("\n"+strings.TrimSuffix(transcript, "\n"), "\n$ ")[1:]
	for i, step := range steps {
		command, shown, _ := strings.Cut(step, "\n")
		want := 0
		if i+1 < len(steps) && strings.HasPrefix(steps[i+1], "echo $?\n") {
			want, _ = strconv.Atoi(strings.TrimPrefix(steps[i+1], "echo $?\n"))
		}
		printed := r.run(command)
		if r.status != want {
			r.t.Fatalf("%s exited %d, want %d:\n%s", command, r.status, want, printed)
		}
		if strings.HasPrefix(shown, "...") {
			lines := strings.SplitAfter(printed, "\n")
			printed = "...\n" + strings.Join(lines[max(0, len(lines)-1-strings.Count(shown, "\n")):], "")
		}
		current.WriteString("$ " + command + "\n" + printed)
	}
	return current.String()
}

func (r *reader) run(line string) string {
	if folder, moves := strings.CutPrefix(line, "cd "); moves {
		r.Dir = filepath.Join(r.Dir, folder)
		return ""
	}
	command := exec.CommandContext(r.t.Context(), "sh", "-c", "(exit "+strconv.Itoa(r.status)+"); "+line)
	command.Dir, command.Env = r.Dir, r.Command().Env
	output, _ := command.CombinedOutput() // The status says how it went.
	printed := string(output)
	r.status = command.ProcessState.ExitCode()
	for _, rule := range steady {
		printed = regexp.MustCompile(rule[0]).ReplaceAllString(printed, rule[1])
	}
	if printed = strings.Trim(printed, "\n"); printed == "" {
		return ""
	}
	return printed + "\n"
}

func TestTasksFromAFirstChangeToBackingOneOut(t *testing.T) {
	r := newReader(t)
	for _, page := range []string{"docs/first-change.md", "docs/review.md", "docs/back-out.md"} {
		r.follow(page)
	}
	if _, back := r.apic.Get("uni/tn-example/BD-web/subnet-[192.0.2.1/24]"); !back {
		t.Error("the gateway is not back")
	}
}

func TestTaskOfBringingInANetwork(t *testing.T) {
	r := newReader(t)
	for _, dn := range []string{"uni/tn-shop", "uni/tn-shop/ctx-main", "uni/tn-lab"} {
		check(t, r.apic.Put(apic.Object{DN: dn}))
	}
	writes := r.apic.Writes()
	r.follow("docs/existing-network.md")
	if r.apic.Writes() != writes {
		t.Error("bringing the network in wrote to it")
	}
}
