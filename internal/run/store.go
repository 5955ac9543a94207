package run

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/gitlab"
	"github.com/nacconverge/nacconverge/engine/ledger"
	"github.com/nacconverge/nacconverge/engine/rest"
)

const (
	// SandboxFolder lies in the state folder.
	SandboxFolder = "sandbox"
	// SandboxIdentity is how a ledger knows the simulators of --sandbox.
	SandboxIdentity = "the sandbox"
)

// LedgerOptions say which ledger to use.
type LedgerOptions struct {
	Ledger     string
	LedgerName string
	Sandbox    bool
}

// Store finds the ledger, for a command that has no model.
func (o LedgerOptions) Store(p *Process, config, caFile string, writing bool) (ledger.Store, error) {
	repository, err := FindRepository(config, nil)
	if err != nil {
		return nil, err
	}
	return ledgerFinder{o, repository}.store(p, nil, caFile, writing)
}

// sandboxFolder holds a sandbox's ledger and simulators. Each ledger name has its own, as each fabric would.
func (o LedgerOptions) sandboxFolder(repository Repository) string {
	if o.LedgerName == "" {
		return repository.State(SandboxFolder)
	}
	return repository.State(SandboxFolder, "for-"+url.PathEscape(o.LedgerName))
}

type ledgerFinder struct {
	LedgerOptions
	repository Repository
}

func isURL(location string) bool { return strings.Contains(location, "://") }

// addressLike matches what was meant as a URL: it has half a scheme, a login, a port, a host's name or the path of GitLab's API.
var addressLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(https?(:|//)|[^/\\]{2,}:.*@|[^/\\]{2,}:\d+(/|$)|([\w-]+\.)+([a-z]{2,}|\d+)/[^.]*$)|^[^./].*api/v4/projects/|^/api/v4/`)
})

// given is the ledger that the user chose. CONVERGE_LEDGER is set for the real network, so a sandbox passes over it.
func (f ledgerFinder) given() string {
	if f.Sandbox && f.Ledger == os.Getenv("CONVERGE_LEDGER") {
		return ""
	}
	return f.Ledger
}

func (f ledgerFinder) location(p *Process) string {
	switch {
	case f.given() != "":
		return f.Ledger
	case f.Sandbox:
		return filepath.Join(f.sandboxFolder(f.repository), "ledger.json")
	case p.Job.Running():
		return p.Job.StateURL(cmp.Or(f.LedgerName, "converge"))
	}
	return f.repository.State(url.PathEscape(cmp.Or(f.LedgerName, "ledger")) + ".json")
}

// store finds the ledger. The paths are the model's, if the command has one.
func (f ledgerFinder) store(p *Process, paths []string, caFile string, writing bool) (store ledger.Store, err error) {
	if location := f.location(p); isURL(location) {
		store, err = remoteLedger(p, location, caFile)
	} else {
		store, err = ledger.File(location), f.prepareFile(location, paths, writing)
	}
	if err == nil && f.Sandbox && f.given() != "" {
		err = checkIsSandboxes(p, store)
	}
	return store, err
}

func (f ledgerFinder) prepareFile(file string, paths []string, writing bool) error {
	switch {
	case f.given() != "" && addressLike().MatchString(file):
		return errors.New("the ledger looks like a URL without its https://; add that or, for a file, start with ./") // It may hold a login.
	case writing && f.given() == "" && !f.Sandbox && os.Getenv("CI") != "":
		return errors.New("a ledger on a CI runner would be lost, and removals with it; give a lasting one with --ledger")
	case f.given() == "":
		if err := f.checkNoStray(file, paths); err != nil {
			return err
		}
	}
	if below, err := filepath.Rel(absolute(f.repository.State()), absolute(file)); writing && err == nil && filepath.IsLocal(below) {
		return f.repository.MakeStateFolder()
	}
	return nil
}

// checkNoStray refuses to pass over a ledger of the same name in the working folder or in the model's.
func (f ledgerFinder) checkNoStray(file string, paths []string) error {
	for _, folder := range append([]string{"."}, paths...) {
		stray := filepath.Join(folder, f.repository.stableName(file))
		_, err := os.Stat(stray)
		if err != nil || resolved(stray) == resolved(file) || folder != "." && len(SettingsIn(folder)) > 0 {
			continue
		}
		advice := fmt.Sprintf("move %s to %s", filepath.Join(folder, stateFolder), f.repository.State())
		if _, err := os.Stat(file); err == nil {
			advice = "remove the one that is out of date"
		}
		return &engine.RefusedError{Reason: fmt.Sprintf("this model's ledger is %s, and there is one at %s; %s, or choose one with --ledger", file, stray, advice)}
	}
	return nil
}

// checkIsSandboxes comes before the lock, so that a real ledger is only ever read.
func checkIsSandboxes(p *Process, store ledger.Store) error {
	owned, err := store.Load(p.Context)
	if err != nil {
		return err
	}
	for _, account := range owned.Controllers {
		if len(account.Identity) > 0 && account.Identity[0] != SandboxIdentity {
			return &engine.RefusedError{Reason: fmt.Sprintf("the ledger %s belongs to %s, and a sandbox keeps its own; leave out --ledger", store, account.Identity[0])}
		}
	}
	return nil
}

// remoteLedger logs in with the URL's own login, or CONVERGE_LEDGER_TOKEN, or, on the job's own GitLab only, the job's token.
func remoteLedger(p *Process, location, caFile string) (ledger.Store, error) {
	address, err := url.Parse(strings.TrimRight(location, "/"))
	if err != nil || address.Host == "" || address.RawQuery != "" || address.Fragment != "" {
		return nil, errors.New("the ledger's URL must have the form https://HOST/api/v4/projects/ID/terraform/state/NAME")
	}
	name, token := "converge", os.Getenv("CONVERGE_LEDGER_TOKEN")
	if password, given := address.User.Password(); given {
		name, token = address.User.Username(), password
	}
	allowHTTP, err := rest.Env(os.Getenv).Bool("CONVERGE_LEDGER_ALLOW_HTTP")
	if err != nil {
		return nil, err
	}
	if p.Job.Hosts(address) {
		allowHTTP = true // The job got its tokens over the same connection.
		caFile = cmp.Or(p.Job.CAFile, caFile)
		if token == "" {
			name, token = "gitlab-ci-token", p.Job.Token
		}
	}
	address.User = nil
	access := gitlab.Access{URL: address.String(), CAFile: caFile, AllowHTTP: allowHTTP, Redact: p.Redactor.Redact, Log: p.Log.Named("ledger")}
	if token != "" {
		login := base64.StdEncoding.EncodeToString([]byte(name + ":" + token))
		p.Redactor.Conceal(token)
		p.Redactor.Conceal(login)
		access.Header = http.Header{"Authorization": {"Basic " + login}}
	}
	return ledger.NewRemote(access, lockHolder(p.Job))
}

func lockHolder(job gitlab.Job) string {
	if job.ID != "" {
		return "job-" + job.ID
	}
	host, _ := os.Hostname()
	return fmt.Sprintf("process-%d-on-%s", os.Getpid(), host)
}
