package apstra

import (
	"maps"
	"slices"
	"strconv"
	"time"
)

const keptRevisions, pinnedRevisions = 5, 25

// Revision is one commit.
type Revision struct {
	ID          string    `json:"revision_id"`
	Description string    `json:"description"`
	User        string    `json:"user"`
	CreatedAt   time.Time `json:"created_at"`
}

type revision struct {
	Revision
	Design *Design
}

type commitResult struct {
	State   string  `json:"state"`
	Version int     `json:"version"`
	Error   *string `json:"error"`
}

// Anomaly is a difference between a device and the intent.
type Anomaly struct {
	Type, System     string
	Expected, Actual string
	// Identity holds what else tells it from others, such as vrf_name.
	Identity map[string]string `json:",omitempty"`
	// Network, if set, names a network that causes it. It ends with the first commit that lacks that network.
	Network string `json:",omitempty"`
}

// rollout is a commit under way: first Apstra deploys it, then the devices take it.
type rollout struct {
	revision revision
	deployed bool
	due      int
}

func (s *Simulator) commit(c *call) (any, error) {
	var body struct {
		Version     int
		Description string
	}
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	b := c.blueprint
	s.finishRollout(b)
	s.build(b)
	switch {
	case body.Version != b.Staged.Version && !s.options.AcceptStaleCommits:
		return nil, conflict("Version %d is not the staging version %d", body.Version, b.Staged.Version)
	case len(b.buildErrors) > 0:
		return nil, conflict("Blueprint has build errors")
	case b.RefusedCommitError != "":
		b.LastCommit = commitResult{State: "failure", Version: b.Staged.Version, Error: new(b.RefusedCommitError)}
		return nil, nil
	}
	made := Revision{ID: strconv.Itoa(b.Staged.Version), Description: body.Description, User: c.user, CreatedAt: s.now()}
	b.rollout = &rollout{revision: revision{made, b.Staged.clone()}, due: s.clock + s.options.DeployDelay}
	s.advanceRollout(b)
	return nil, nil
}

func (s *Simulator) advanceRollout(b *blueprint) {
	for b.rollout != nil && b.rollout.due <= s.clock {
		s.stepRollout(b)
	}
}

func (s *Simulator) finishRollout(b *blueprint) {
	for b.rollout != nil {
		s.stepRollout(b)
	}
}

func (s *Simulator) stepRollout(b *blueprint) {
	r := b.rollout
	if r.deployed {
		b.Anomalies, b.onCommit, b.rollout = append(b.Anomalies, b.onCommit...), nil, nil
		b.Anomalies = slices.DeleteFunc(b.Anomalies, func(a Anomaly) bool { return a.Network != "" && b.Deployed.Network(a.Network) == nil })
		if !s.options.CommitsKeepDeviations {
			b.endDeviations()
		}
		return
	}
	r.deployed, r.due = true, r.due+s.options.DeployDelay
	b.Deployed = r.revision.Design
	b.LastCommit = commitResult{State: "success", Version: b.Deployed.Version}
	old := max(len(b.Revisions)+1-keptRevisions, 0)
	pinned := slices.DeleteFunc(slices.Clone(b.Revisions[:old]), func(r revision) bool { return !slices.Contains(b.Pinned, r.ID) })
	b.Revisions = slices.Concat(pinned, b.Revisions[old:], []revision{r.revision})
	if b.Staged.Version == b.Deployed.Version {
		b.LockedBy = ""
	}
}

func (s *Simulator) lastCommit(c *call) (any, error) { return c.blueprint.LastCommit, nil }

func (s *Simulator) diffStatus(c *call) (any, error) {
	b := c.blueprint
	status := "completed"
	if b.rollout != nil && !b.rollout.deployed && !s.options.OldOutcomes {
		status = "deploying"
	}
	asked := b.LastCommit.Version
	if b.rollout != nil {
		asked = b.rollout.revision.Design.Version
	}
	return object{
		"deploy_config_version": asked, "deploy_status_version": b.LastCommit.Version,
		"status": status, "staging_version": s.visible(b).Version, "deployed_version": b.Deployed.Version,
		"deploy_status": b.LastCommit.State, "deploy_error": b.LastCommit.Error,
	}, nil
}

func (s *Simulator) listRevisions(c *call) (any, error) {
	if s.options.NoRevisions {
		return nil, invalid("revisions", "The blueprint has no list of revisions")
	}
	return object{"items": listed(s, c.blueprint.revisions())}, nil
}

func (s *Simulator) keepRevision(c *call) (any, error) {
	b, id := c.blueprint, c.PathValue("id")
	switch {
	case !slices.ContainsFunc(b.Revisions, func(r revision) bool { return r.ID == id }):
		return nil, notFound("Revision %s not found", id)
	case slices.Contains(b.Pinned, id):
	case len(b.Pinned) == pinnedRevisions:
		return nil, invalid("revision_id", "The list of kept revisions is full")
	default:
		b.Pinned = append(b.Pinned, id)
	}
	return nil, nil
}

func (b *blueprint) revisions() []Revision {
	var revisions []Revision
	for _, r := range b.Revisions {
		revisions = append(revisions, r.Revision)
	}
	return revisions
}

func (s *Simulator) revert(c *call) (any, error) {
	b := c.blueprint
	s.finishRollout(b)
	b.restage(b.Deployed)
	s.touch(b.Staged)
	if s.options.RevertRestoresVersion {
		b.Staged.Version = b.Deployed.Version
	}
	b.LockedBy, b.lag = "", lag{}
	return nil, nil
}

// rollback stages an earlier revision. It takes a commit to deploy it.
func (s *Simulator) rollback(c *call) (any, error) {
	var body Revision
	if err := c.decode(&body); err != nil {
		return nil, err
	}
	b := c.blueprint
	i := slices.IndexFunc(b.Revisions, func(r revision) bool { return r.ID == body.ID })
	if i < 0 {
		return nil, notFound("Revision %s not found", body.ID)
	}
	b.restage(b.Revisions[i].Design)
	return nil, nil
}

func (b *blueprint) restage(design *Design) {
	version := b.Staged.Version
	b.Staged = design.clone()
	b.Staged.Version = version
	b.reindex()
}

func (s *Simulator) listAnomalies(c *call) (any, error) {
	var items []object
	for _, a := range c.blueprint.Anomalies {
		identity := map[string]string{"anomaly_type": a.Type, "system_id": a.System}
		maps.Copy(identity, a.Identity)
		items = append(items, object{
			"id": opaqueID(a.Type + a.System), "anomaly_type": a.Type, "severity": "critical",
			"identity": identity,
			"expected": object{"value": a.Expected}, "actual": object{"value": a.Actual},
		})
	}
	return object{"count": len(items), "items": listed(s, items)}, nil
}
