package apstra

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/apstra/api"
	"github.com/nacconverge/nacconverge/engine/apstra/kind"
)

// Apstra lists what is wrong, not what is up. So a check stands for all on one switch that had no anomaly.

// baseline is the key of such a check.
type baseline struct {
	Blueprint string `json:"blueprint"`
	Serial    string `json:"serial"`
	// Known has a digest of each anomaly that the switch had already.
	Known  []string `json:"known,omitempty"`
	Exempt []string `json:"exempt,omitempty"`
}

func digestOf(anomaly api.Anomaly) string {
	sum := sha256.Sum256([]byte(anomaly.String()))
	return hex.EncodeToString(sum[:4])
}

// anomalies are a blueprint's, by serial number. They are nil if the login may not read them.
type anomalies map[string][]api.Anomaly

func readAnomalies(ctx context.Context, remote api.Blueprint) (anomalies, error) {
	all, err := remote.Anomalies(ctx)
	if api.Refused(err, http.StatusForbidden) {
		return nil, nil
	}
	bySerial := anomalies{}
	for _, anomaly := range all {
		bySerial[anomaly.Serial()] = append(bySerial[anomaly.Serial()], anomaly)
	}
	return bySerial, err
}

// judge gives a check its verdict.
func (a anomalies) judge(check engine.Check, before baseline) engine.Check {
	fresh := slices.DeleteFunc(slices.Clone(a[before.Serial]), func(anomaly api.Anomaly) bool {
		return slices.Contains(before.Known, digestOf(anomaly)) || anomaly.Mentions(before.Exempt)
	})
	check.Verdict, check.Detail = engine.Pass, ""
	if a == nil {
		check.Verdict, check.Detail = engine.NotCheckable, "the login may not read anomalies"
	} else if len(fresh) > 0 {
		check.Verdict, check.Detail = engine.Fail, engine.Abridged(slices.Sorted(slices.Values(kind.Convert(fresh, api.Anomaly.String))), 3)
	}
	return check
}

func (b *blueprint) checkOf(device api.Switch) engine.Check {
	return engine.Check{
		Subject: engine.Subject{Kind: kind.Blueprint, ID: b.name, Path: kind.BlueprintPath(b.name)},
		Name:    fmt.Sprintf("switch %s of %s", device.Label, b.name),
	}
}

// Health implements engine.HealthReader. It covers the blueprints that Read found for the objects.
func (s *session) Health(ctx context.Context, _ []*engine.Object) (checks []engine.Check, err error) {
	for _, b := range inOrder(s.blueprints) {
		if b.contents == nil || len(b.objects) == 0 {
			continue
		}
		found, err := readAnomalies(ctx, b.remote)
		if err != nil {
			return nil, err
		}
		for _, device := range b.contents.Switches.Devices() {
			check := found.judge(b.checkOf(device), baseline{Serial: device.Serial})
			if device.Idle {
				check.Verdict, check.Detail = engine.NotCheckable, "it is not in deploy mode"
			}
			checks = append(checks, check)
		}
	}
	return checks, nil
}

// AtRisk implements engine.HealthReader.
func (s *session) AtRisk(ctx context.Context, changes []*engine.Change) (checks []engine.Check, err error) {
	reaches := s.reaches(changes)
	for _, b := range inOrder(s.blueprints) {
		if reaches[b] == nil {
			continue
		}
		found, err := readAnomalies(ctx, b.remote)
		if err != nil {
			return nil, err
		}
		checks = append(checks, b.atRisk(reaches[b], found)...)
	}
	return checks, nil
}

func (b *blueprint) atRisk(reach *kind.Reach, found anomalies) (checks []engine.Check) {
	b.reach = reach
	exempt := reach.Exempt(b.contents)
	for _, device := range reach.Devices() {
		if device.Idle {
			continue
		}
		before := baseline{b.remote.ID(), device.Serial, kind.Convert(found[device.Serial], digestOf), exempt}
		slices.Sort(before.Known)
		key, _ := json.Marshal(before) // it holds only text
		check := found.judge(b.checkOf(device), before)
		check.Key = string(key)
		checks = append(checks, check)
	}
	return checks
}

// LookAgain implements engine.HealthReader.
func (s *session) LookAgain(ctx context.Context, checks []engine.Check) (fresh []engine.Check, err error) {
	read, exempt := map[string]anomalies{}, map[string][]string{}
	for _, b := range s.blueprints {
		if b.reach != nil && b.staged != nil {
			exempt[b.remote.ID()] = b.reach.Exempt(b.staged)
		}
	}
	for _, check := range checks {
		var before baseline
		if err := json.Unmarshal([]byte(check.Key), &before); err != nil {
			return nil, fmt.Errorf("the ledger's check of %s is damaged: %w", check.Name, err)
		}
		if _, done := read[before.Blueprint]; !done {
			read[before.Blueprint], err = readAnomalies(ctx, s.client.Blueprint(before.Blueprint))
			if err != nil && !api.Refused(err, http.StatusNotFound) { // a blueprint that has gone has nothing to be up
				return nil, err
			}
		}
		before.Exempt = append(before.Exempt, exempt[before.Blueprint]...)
		fresh = append(fresh, read[before.Blueprint].judge(check, before))
	}
	return fresh, nil
}
