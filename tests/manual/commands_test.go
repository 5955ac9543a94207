package manual_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	repo, manual := newRepo(t), read(t, inProject("docs/commands.md"))
	_, listed, _ := strings.Cut(repo.Run("--help").Exits(0).Stdout, "Commands:")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+(?: [a-z]+)?)  `).FindAllStringSubmatch(listed, -1)
	if len(commands) < 15 {
		t.Fatalf("the help shows only %v", commands)
	}
	for _, command := range commands {
		page := manual
		if strings.HasPrefix(command[1], "policy") {
			page += read(t, inProject("docs/policies.md"))
		}
		help := repo.Run(append(strings.Fields(command[1]), "--help")...).Exits(0).Stdout
		for _, found := range append(regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)[ =]`).FindAllStringSubmatch(help, -1), command) {
			if !regexp.MustCompile("`" + found[1] + "[ `]").MatchString(page) {
				t.Errorf("the help of %s shows %s, which docs/commands.md lacks", command[1], found[1])
			}
		}
	}
}
