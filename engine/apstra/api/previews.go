package api

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/nacconverge/nacconverge/engine/rest"
)

// ConfigDiff returns what a commit would change on one switch. It holds secrets. It reports false, and no text, for a
// switch of which Apstra can give only the whole configuration.
func (b Blueprint) ConfigDiff(ctx context.Context, switchID string) (diff string, isDiff bool, err error) {
	var reply struct {
		Config string
		IsDiff bool `json:"supports_diff_config"`
	}
	if err := b.client.get(ctx, b.path("nodes/"+url.PathEscape(switchID)+"/config-incremental"), &reply); err != nil || !reply.IsDiff {
		return "", false, err
	}
	return reply.Config, true, nil
}

// StartCommitCheck has each switch try the staged configuration. It reports false if the server has no such check, or the login may not use it.
func (b Blueprint) StartCommitCheck(ctx context.Context) (started bool, err error) {
	waited := rest.Poll(ctx, blockedTimeout, func() (bool, error) {
		err = b.client.call(ctx, rest.Request{Method: http.MethodPost, Path: b.path("commit-check"), Repeatable: true}, struct{}{}, nil)
		return !Refused(err, http.StatusConflict), nil // operations are still queued
	})
	if Refused(err, http.StatusNotFound) || Refused(err, http.StatusMethodNotAllowed) || Refused(err, http.StatusForbidden) {
		return false, nil
	}
	return err == nil, cmp.Or(err, waited)
}

// CheckResult is the result of a commit check, for a blueprint or for one switch.
type CheckResult struct {
	State, Validity string
	Version         int `json:"blueprint_version"`
	// Error can quote configuration, and so hold secrets.
	Error string
}

// Rejected reports whether a switch would not take the configuration.
func (r CheckResult) Rejected() bool {
	return slices.Contains([]string{"failure", "rejected", "unloadable"}, r.State)
}

// CommitCheck is the latest check, which may be of an earlier version.
type CommitCheck struct {
	Blueprint CheckResult
	Systems   map[string]CheckResult // by serial number
}

// CommitCheck reads the latest check.
func (b Blueprint) CommitCheck(ctx context.Context) (check CommitCheck, err error) {
	path := b.path("commit-check-result")
	if err = b.client.get(ctx, path, &check); err == nil && check.Blueprint.State == "" {
		err = incomplete(path)
	}
	return check, err
}
