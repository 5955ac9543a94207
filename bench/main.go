//go:build unix

// Command bench times converge as a whole process against the sandbox, and prints the
// tables of docs/performance.md. Run it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	tables = flag.String("tables", "commands,features,growth,impact,import,controllers,terraform", "the tables to print")
	runs   = flag.Int("runs", 5, "runs of each converge command; the median is printed")
	// Terraform would need most of a day for the next size.
	largestTerraformApply = flag.Int("terraform-applies-up-to", 2000, "the most objects that Terraform is asked to apply")
)

// converge is the binary under test, and scratch a folder for the run.
var converge, scratch string

func main() {
	if len(os.Args) > 1 && os.Args[1] == measureCommand {
		measureChild(os.Args[2:])
		return
	}
	flag.Parse()
	log.SetFlags(0)
	scratch = must(os.MkdirTemp("", "converge-bench-"))
	defer os.RemoveAll(scratch)
	converge = filepath.Join(scratch, "converge")
	build := exec.Command("go", "build", "-o", converge, "./cmd/nacconverge")
	build.Stderr = os.Stderr
	check(build.Run())

	for _, table := range []struct {
		name  string
		print func()
	}{
		{"commands", commands}, {"features", features}, {"growth", growth}, {"impact", impact}, {"import", imports},
		{"controllers", controllers}, {"terraform", sideBySide},
	} {
		if slices.Contains(strings.Split(*tables, ","), table.name) {
			table.print()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func header(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
