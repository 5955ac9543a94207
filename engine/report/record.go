package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"time"

	"github.com/nacconverge/nacconverge/engine"
)

// RecordFormat numbers the JSON form of a Record.
const RecordFormat = 1

// Record tells an auditor about one apply, however it ended. It holds no secret.
type Record struct {
	Format   int    `json:"format"`
	ExitCode int    `json:"exit_code"`
	Error    string `json:"error,omitempty"`
	engine.Author
	// SavedPlan is the checksum of the file that was applied.
	SavedPlan   string              `json:"saved_plan,omitempty"`
	Version     string              `json:"version"`
	Started     time.Time           `json:"started"`
	Finished    time.Time           `json:"finished"`
	Ledger      string              `json:"ledger,omitempty"`
	Controllers map[string][]string `json:"controllers,omitempty"`
	// Allow holds the selectors that gave consent. Guards says what they covered.
	Allow     []string          `json:"allow,omitempty"`
	Guards    []engine.Guard    `json:"guards,omitempty"`
	Policies  []string          `json:"policies,omitempty"`
	Findings  []engine.Finding  `json:"findings,omitempty"`
	Only      []string          `json:"only,omitempty"`
	Skipped   []engine.Skipped  `json:"skipped,omitempty"`
	Unmanaged []engine.Subject  `json:"unmanaged,omitempty"`
	Snapshots []engine.Snapshot `json:"snapshots,omitempty"`
	Notes     []engine.Note     `json:"notes,omitempty"`
	// Run is the number in the history, and Down what was up before the run and is not now.
	Run     int              `json:"run,omitempty"`
	Down    []engine.Check   `json:"down,omitempty"`
	Caveats []string         `json:"caveats,omitempty"`
	Changes []RecordedChange `json:"changes"`
}

// RecordedChange is a change, with its old values, and what became of it.
type RecordedChange struct {
	Controller string `json:"controller"`
	Stage      string `json:"stage"`
	*engine.Change
	Status  engine.Status `json:"status"`
	Message string        `json:"message,omitempty"`
}

// NewRecord describes a plan and its result. Either is empty if the run did not get that far.
func NewRecord(plan *engine.Plan, result *engine.Result) *Record {
	record := &Record{
		Format: RecordFormat, Guards: plan.Guards, Policies: plan.Policies, Findings: plan.Findings, Only: plan.Only,
		Skipped: plan.Skipped, Unmanaged: plan.Unmanaged, Snapshots: result.Snapshots, Notes: result.Notes, Caveats: result.Caveats, Run: result.Run, Down: result.Down,
		Changes: []RecordedChange{},
	}
	outcomes := make(map[*engine.Change]*engine.Outcome, len(result.Outcomes))
	for _, outcome := range result.Outcomes {
		outcomes[outcome.Change] = outcome
	}
	for _, stage := range plan.Stages {
		for _, change := range stage.Changes {
			recorded := RecordedChange{Controller: stage.Controller, Stage: stage.Name, Change: change, Status: engine.Pending}
			if outcome := outcomes[change]; outcome != nil {
				recorded.Status, recorded.Message = outcome.Status, outcome.Message
			}
			record.Changes = append(record.Changes, recorded)
		}
	}
	return record
}

// JSON writes the record.
func (r *Record) JSON(to io.Writer) error {
	encoder := newEncoder(to)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

type testSuite struct {
	XMLName  xml.Name   `xml:"testsuite"`
	Name     string     `xml:"name,attr"`
	Tests    int        `xml:"tests,attr"`
	Failures int        `xml:"failures,attr"`
	Cases    []testCase `xml:"testcase"`
}

type testCase struct {
	Class   string  `xml:"classname,attr"`
	Name    string  `xml:"name,attr"`
	File    string  `xml:"file,attr,omitempty"`
	Seconds float64 `xml:"time,attr"`
	Failure string  `xml:"failure,omitempty"`
	Skipped string  `xml:"skipped,omitempty"`
}

// JUnit writes one test for the run, and one for the verification of each change.
func (r *Record) JUnit(to io.Writer) error {
	run := testCase{Class: "converge", Name: "the network matches the model", Seconds: r.Finished.Sub(r.Started).Round(time.Millisecond).Seconds(), Failure: r.Error}
	suite, seen := testSuite{Name: "converge apply", Cases: []testCase{run}}, map[string]int{}
	for _, change := range r.Changes {
		test := testCase{Class: change.Controller + "." + change.Stage, Name: Plain(string(change.Action) + " " + change.ID), File: change.Source.File}
		// GitLab counts only the first test of a name, and a router may be pushed to twice.
		if seen[test.Name]++; seen[test.Name] > 1 {
			test.Name += fmt.Sprintf(" (%d)", seen[test.Name])
		}
		if change.Drift {
			test.Name += " (changed by hand)"
		}
		switch change.Status {
		case engine.Failed:
			test.Failure = Plain(fmt.Sprintf("failed: %s  %s", change.Message, change.Source))
		case engine.Written:
			test.Failure = "written, but not verified"
		case engine.Pending:
			test.Skipped = "not attempted"
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite.write(to)
}

func (suite testSuite) write(to io.Writer) error {
	for _, test := range suite.Cases {
		if suite.Tests++; test.Failure != "" {
			suite.Failures++
		}
	}
	content, err := xml.MarshalIndent(suite, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", xml.Header, content)
	}
	return err
}
