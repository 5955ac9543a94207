package aci

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
	"github.com/nacconverge/nacconverge/engine/aci/class"
	"github.com/nacconverge/nacconverge/engine/rest"
	"github.com/nacconverge/nacconverge/schema"
)

const reportIt = "report this, with the file from --out"

// Examine implements engine.Examiner.
func (s *session) Examine(ctx context.Context) []engine.Check {
	examinations := []struct {
		name string
		run  func(context.Context) (engine.Check, error)
	}{
		{"release", s.examineRelease},
		{"right to read", s.examineReading},
		{"right to write", s.examineWriting},
		{"token", s.examineToken},
		{"unknown classes", s.examineUnknownClasses},
		{"wide queries", s.examineWideQueries},
		{"order of pages", s.examinePages},
		{"count of vPC members", s.examineVPCMembers},
		{"copies of faults", s.examineFaultCopies},
		{"reverse relations", s.examineReverseRelations},
		{"snapshots", s.examineSnapshots},
		{"metadata", s.examineMetadata},
		{"class facts", s.examineClassFacts},
	}
	checks := make([]engine.Check, len(examinations))
	for i, examination := range examinations {
		check, err := examination.run(ctx)
		if err != nil {
			check = engine.Check{Verdict: engine.Fail, Detail: err.Error(), Advice: "run doctor again, and if it stays so, " + reportIt}
		}
		check.Name, check.Shareable = examination.name, err == nil
		checks[i] = check
	}
	return checks
}

func passes(detail string) (engine.Check, error) {
	return engine.Check{Verdict: engine.Pass, Detail: detail}, nil
}

func fails(detail, advice string) (engine.Check, error) {
	return engine.Check{Verdict: engine.Fail, Detail: detail, Advice: advice}, nil
}

func cannotTell(detail, advice string) (engine.Check, error) {
	return engine.Check{Verdict: engine.NotCheckable, Detail: detail, Advice: advice}, nil
}

// unobserved keeps large replies, whose shapes say nothing new, out of the report.
func unobserved(ctx context.Context) context.Context {
	return rest.Observing(ctx, func(rest.Exchange) {})
}

func (s *session) examineRelease(ctx context.Context) (engine.Check, error) {
	const oldest, firstUnknown = "4.2(1)", "6.3(1)"
	switch release := class.ParseRelease(s.client.Version(ctx)); {
	case release == 0:
		return cannotTell("APIC does not tell this login", "log in with a password, or let the user read the fabric")
	case release < class.ParseRelease(oldest):
		return fails(release.String()+" is older than "+oldest, "upgrade APIC")
	case release >= class.ParseRelease(firstUnknown):
		return cannotTell(release.String()+" is newer than any that converge was written for", "read the check of class facts, and try a change in a lab first")
	default:
		return passes(release.String())
	}
}

func (s *session) examineReading(ctx context.Context) (engine.Check, error) {
	if all, err := s.seesEverything(ctx); !all {
		check, _ := fails("the login sees only some tenants, so a plan cannot check references to the rest or find every user of an object",
			"give the user the role read-all in the security domain all")
		return check, err
	}
	return passes("the whole fabric")
}

func (s *session) examineWriting(context.Context) (engine.Check, error) {
	domains := s.client.Grant().Domains
	switch {
	case domains == nil:
		return cannotTell("APIC lists a user's roles only after a login with a password", "look at the user's roles on APIC")
	case !slices.ContainsFunc(domains, func(d api.Domain) bool { return d.WriteRoles != "" }):
		return fails("the login can plan, but not apply", "use another login for apply, or give this one a role with write privilege")
	case slices.ContainsFunc(domains, func(d api.Domain) bool {
		return d.Name == "all" && slices.Contains(strings.Split(d.WriteRoles, ","), "admin")
	}):
		return passes("the whole fabric")
	}
	return cannotTell("the login may write only in some security domains or roles", "check that they cover the model")
}

func (s *session) examineUnknownClasses(ctx context.Context) (engine.Check, error) {
	const madeUp = "fvNoSuchClass"
	found, err := s.client.Subtree(ctx, class.CommonTenant, "fvTenant", madeUp)
	switch {
	case api.LackingClass(err, []string{madeUp}) != "":
		return passes("a query for one is refused, with its name")
	case err == nil && len(found) > 0:
		return passes("a query leaves one out")
	case err == nil:
		return fails("a query that has one finds nothing, so a plan could take objects for missing", "do not apply; "+reportIt)
	case !api.Refused(err):
		return engine.Check{}, err
	case s.client.Metadata(unobserved(ctx)) != nil:
		return passes("the refusal is in unknown words, so converge goes by the metadata")
	}
	return fails("the refusal is in unknown words, so a plan stops if this release lacks any class", reportIt)
}

func (s *session) examineToken(context.Context) (engine.Check, error) {
	if life := s.client.Grant().TokenLife; life > 0 {
		return passes(fmt.Sprintf("it lasts %s, and converge refreshes it after half of that", life))
	}
	return passes("signed requests need none")
}

func (s *session) examineWideQueries(ctx context.Context) (engine.Check, error) {
	ctx, classes := unobserved(ctx), api.ClassLists(slices.Sorted(slices.Values(s.classes.CreatableBelow(class.CommonTenant))))[0]
	// The first read finds out which classes the release lacks.
	if _, err := s.client.SubtreeOfKnown(ctx, class.CommonTenant, classes); err != nil {
		return engine.Check{}, err
	}
	whole, err := s.client.AnswersWhole(ctx, class.CommonTenant, classes)
	if !whole {
		return passes("APIC gives up on a query for many classes, so converge asks in parts, which is slower")
	}
	return engine.Check{Verdict: engine.Pass}, err
}

func (s *session) examinePages(ctx context.Context) (engine.Check, error) {
	const size = 2
	var dns []string
	for page := range 2 {
		found, err := s.client.Page(ctx, "vzFilter", page, size)
		if err != nil {
			return engine.Check{}, err
		}
		for _, object := range found {
			dns = append(dns, object.DN)
		}
	}
	whole, err := s.client.Page(ctx, "vzFilter", 0, 2*size)
	switch {
	case err != nil:
		return engine.Check{}, err
	case len(whole) <= size:
		return cannotTell("there are too few filters for two pages", "")
	case !slices.EqualFunc(dns, whole, func(dn string, object api.Object) bool { return dn == object.DN }):
		return fails("two pages do not add up to one of twice the size, so a class of over 100,000 objects cannot be read", reportIt)
	}
	return passes("")
}

func (s *session) examineVPCMembers(ctx context.Context) (engine.Check, error) {
	if all, err := s.seesEverything(ctx); !all {
		check, _ := cannotTell("the login cannot read the fabric's policies", "")
		return check, err
	}
	miscounted, err := s.client.MiscountsVPCMembers(ctx)
	if miscounted {
		return passes("APIC counts members where there are none (CSCws30568), and converge allows for it")
	}
	return engine.Check{Verdict: engine.Pass}, err
}

func (s *session) examineFaultCopies(ctx context.Context) (engine.Check, error) {
	const sample = 100
	copies, err := s.client.Page(ctx, class.FaultCopy, 0, sample)
	if err != nil {
		return engine.Check{}, err
	}
	i := slices.IndexFunc(copies, func(o api.Object) bool { return class.TenantOf(o.DN) != "" })
	if i < 0 {
		return cannotTell("no tenant has a fault of a switch now", "run doctor again when one has, or make one in a lab with a static port outside its domain")
	}
	found, err := s.client.Faults(ctx, class.TenantOf(copies[i].DN))
	if err == nil && !slices.ContainsFunc(found, func(o api.Object) bool { return o.DN == copies[i].DN }) {
		return fails("a read of a tenant's faults leaves out those of the switches, so apply would not see a failed deployment", "look at the faults on APIC after each apply, and "+reportIt)
	}
	return engine.Check{Verdict: engine.Pass}, err
}

// examineReverseRelations looks at the bridge domain of tenant mgmt, which every fabric has.
func (s *session) examineReverseRelations(ctx context.Context) (engine.Check, error) {
	const user = "uni/tn-mgmt/BD-inb"
	relations, err := s.client.Subtree(ctx, user, "fvRsCtx")
	if api.Refused(err) || err == nil && (len(relations) == 0 || relations[0].Attributes.Get("state") != "formed") {
		return cannotTell("the in-band bridge domain is hidden, or has no VRF", "")
	}
	var inside []api.Object
	if err == nil {
		inside, err = s.client.Subtree(ctx, relations[0].Attributes.Get("tDn"))
	}
	if err == nil && !slices.ContainsFunc(inside, func(o api.Object) bool { return o.Attributes.Get("tDn") == user }) {
		return fails("an object does not show who uses it, so a user that is added during a stage goes unseen", "let nobody else work on the fabric while apply deletes, and "+reportIt)
	}
	return engine.Check{Verdict: engine.Pass}, err
}

func (s *session) examineSnapshots(ctx context.Context) (engine.Check, error) {
	jobs, err := s.client.Class(ctx, "configJob")
	jobs = slices.DeleteFunc(jobs, func(job api.Object) bool {
		return !strings.Contains(job.DN, "/configexp-") || slices.Contains([]string{"pending", "running"}, job.Attributes.Get("operSt"))
	})
	if err != nil && !api.Refused(err) {
		return engine.Check{}, err
	}
	if len(jobs) == 0 {
		return cannotTell("no export job has ended yet", "take a snapshot on APIC, and run doctor again")
	}
	last := slices.MaxFunc(jobs, func(a, b api.Object) int {
		return strings.Compare(a.Attributes.Get("executeTime"), b.Attributes.Get("executeTime"))
	})
	if state := last.Attributes.Get("operSt"); !slices.Contains(exportSucceeded, state) {
		return fails("the last export job ended as "+state, "see why on APIC, since --snapshot may fail too")
	}
	return passes("the last export job succeeded")
}

func (s *session) examineMetadata(ctx context.Context) (engine.Check, error) {
	metadata := s.client.Metadata(unobserved(ctx))
	if metadata == nil {
		return cannotTell("APIC does not serve it, so a key that this release lacks may fail only when it is written", "let any proxy pass /acimeta/ and /doc/jsonmeta/")
	}
	lacking := slices.DeleteFunc(slices.Collect(maps.Keys(s.classes)), func(name string) bool { return metadata[name] != nil })
	return passes(fmt.Sprintf("this release has %d of the %d classes that converge knows", len(s.classes)-len(lacking), len(s.classes)))
}

func (s *session) examineClassFacts(ctx context.Context) (engine.Check, error) {
	ctx = unobserved(ctx)
	if _, err := s.client.Describe(ctx, "fvTenant"); errors.Is(err, api.ErrNotServed) {
		return cannotTell("APIC does not describe its classes", "let any proxy pass /doc/jsonmeta/")
	}
	// The files of the tags are megabytes each, since a tag can lie in any class.
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.classes)), func(name string) bool { return strings.HasPrefix(name, "tag") })
	sent := map[string]bool{}
	addAttributes(sent, schema.Root().Property("apic"))
	found, described := make([][]string, len(names)), make([]bool, len(names))
	err := rest.Each(ctx, api.Concurrency, names, func(i int, name string) error {
		meta, err := s.client.Describe(ctx, name)
		if described[i] = err == nil; described[i] {
			found[i] = s.classes.Disagreements(name, meta, func(attribute string) bool { return sent[attribute] })
		} else if !errors.Is(err, api.ErrNotServed) {
			return err
		}
		return nil
	})
	if disagreements := slices.Concat(found...); err == nil && disagreements != nil {
		return fails("on this APIC, "+strings.Join(disagreements, "; "), "try a change to one of these in a lab first, and "+reportIt)
	}
	agreeing := len(slices.DeleteFunc(described, func(is bool) bool { return !is }))
	return engine.Check{Verdict: engine.Pass, Detail: fmt.Sprintf("%d classes are as converge takes them to be", agreeing)}, err
}

// addAttributes gathers the attributes that the keys at and below a row are sent as.
func addAttributes(names map[string]bool, row *schema.Row) {
	if row == nil {
		return
	}
	for _, name := range row.Keyword("x-attr").Texts() {
		names[name] = true
	}
	addAttributes(names, row.Items)
	for _, below := range row.Properties() {
		addAttributes(names, below)
	}
}
