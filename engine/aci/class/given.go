package class

import (
	"slices"
	"strings"

	"github.com/nacconverge/nacconverge/engine"
	"github.com/nacconverge/nacconverge/engine/aci/api"
)

// A backup does not say who made an object, and a restore hides it, so APIC's own are told by class, name and place.

// systemNames start the names of the policies and profiles that APIC keeps for itself, outside tenants.
var systemNames = []string{
	"system-breakout-", "system-cdp-", "system-lacp-", "system-link-level-", "system-lldp-", "system-mcp-", "system-node-profile-",
	"system-port-profile-", "system-ports-default", "system-static-on",
}

// downloadedFactory holds objects that downloads of real tenants show, and the values that older releases leave in them.
var downloadedFactory = map[string]engine.Attributes{
	"uni/tn-common/domain-common":      nil,
	"uni/tn-infra/domain-infra":        nil,
	"uni/tn-mgmt/domain-mgmt":          nil,
	"uni/tn-common/BD-default":         {"mcastARPDrop": "no"},
	"uni/tn-common/BD-default/rsctx":   {"tnFvCtxName": "default"},
	"uni/tn-common/eigrpIfPol-default": {"bw": "0", "delay": "0"},
	"uni/tn-infra/BD-default":          {"mcastARPDrop": "no"},
	"uni/tn-infra/mldsnoopPol-default": {"ctrl": "opt-flood,querier"},
	"uni/tn-infra/snPol-default":       {"ctrl": "opt-flood,querier"},
	"uni/tn-mgmt/BD-inb":               {"mcastARPDrop": "no"},
	"uni/tn-infra/mplslabelpol-default": {
		"maxDynamicLabel": "525286", "maxStaticLabel": "0", "minDynamicLabel": "16", "minStaticLabel": "0",
	},
}

// isAPICsAlone reports whether nothing in or below an object is anybody's configuration.
func (t *Tree) isAPICsAlone(object api.Object) bool {
	parent, rn := SplitDN(object.DN)
	_, name, _ := strings.Cut(rn, "-")
	configurable := object.Attributes.Has("annotation")
	switch {
	case isLearned(object.DN), !t.partial && !configurable && t.classes.Lookup(object.Class).RN == "":
		return true
	case object.Class == "vnsRsCDevToCtrlrP": // It follows from the appliance's vcenterName.
		return true
	case parent == "uni/tn-infra":
		return name == "ave-ctrl"
	}
	return TenantOf(parent) == "" && slices.ContainsFunc(systemNames, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// judge sorts the tree below a node, and sets who made each part.
func (n *Node) judge() {
	if n.Parent != nil {
		n.Given = n.isGiven()
		n.Changed = !n.Absent && (!n.Given || !n.IsOpaque() && n.Choices() != nil)
	}
	n.Wanted = n.Changed
	slices.SortFunc(n.Children, func(a, b *Node) int { return CompareCounting(a.DN[len(n.DN):], b.DN[len(n.DN):]) })
	for _, child := range n.Children {
		child.judge()
		n.Wanted = n.Wanted || child.Wanted
	}
}

func (n *Node) isGiven() bool {
	_, rn := SplitDN(n.DN)
	_, downloaded := downloadedFactory[n.DN]
	switch {
	case n.Facts.Life != Ordinary, downloaded, n.Parent.Given && IsFactoryObject(n.DN), comesWithUser(n.DN):
		return true
	case n.Facts.RN == "" && n.Parent.Given:
		return n.Parent.MadeByAPIC(n.Kind, n.Attributes)
	case n.Facts.RN == "" || IsRelation(n.Kind) && n.Facts.FixedName():
		// A relation that names nothing is one that APIC added.
		return !strings.Contains(rn, "-") && n.Children == nil && n.Choices() == nil
	case !n.Parent.Given:
		return false
	case strings.HasPrefix(n.Kind, "mon") && strings.HasSuffix(n.Kind, "Target"), n.Kind == "fhsRaGuardPol":
		return true
	}
	return rn == "setupp-1" || isDefaultName(rn) && n.comesAsDefault()
}

func isDefaultName(rn string) bool {
	_, name, _ := strings.Cut(rn, "-")
	return name == "default"
}

// comesAsDefault tells a factory object named default from a label or relation that somebody made to one.
func (n *Node) comesAsDefault() bool {
	switch {
	case IsRelation(n.Kind):
		return n.Kind == "vzRsSubjFiltAtt" || n.Kind == "vzRsDenyRule"
	case strings.HasSuffix(n.Kind, "Lbl"), n.Kind == "aaaDomainRef", n.Kind == "infraGeneric", n.Parent.DN == Universe:
		return false
	case Within(n.DN, "uni/tn-mgmt"):
		return n.Kind == "mgmtOoB"
	}
	return TenantOf(n.DN) == "" || IsFactoryObject(TenantOf(n.DN))
}

// MadeByAPIC guesses for a child of a class that converge does not know. People name what they make, and seldom make it inside a default policy.
func (n *Node) MadeByAPIC(kind string, attributes engine.Attributes) bool {
	if tenant := TenantOf(n.DN); !n.Given || tenant != "" && !IsFactoryObject(tenant) {
		return false
	}
	_, rn := SplitDN(n.DN)
	name := attributes["name"]
	return name == "" || name == "default" || kind == "aaaRole" || isDefaultName(rn) || n.IsOpaque()
}

// IsOpaque reports whether an object is APIC's own and of a class whose factory values converge does not know.
func (n *Node) IsOpaque() bool { return n.Given && n.Facts.RN == "" }

// Choices lists, in order, the attributes whose values somebody chose.
func (n *Node) Choices() (chosen []string) {
	for attribute, value := range n.Attributes {
		if older, listed := downloadedFactory[n.DN][attribute]; n.IsChosen(attribute) && (!listed || value != older) {
			chosen = append(chosen, attribute)
		}
	}
	slices.Sort(chosen)
	return chosen
}

// IsChosen reports whether an attribute has another value than APIC would give it.
func (n *Node) IsChosen(attribute string) bool {
	value, stated := n.Attributes[attribute]
	initial := InitialValues(n.Kind)[attribute]
	if n.Given {
		if own, listed := initialValues()[n.DN][attribute]; listed {
			initial = own
		}
	}
	switch {
	case value == initial, !stated, n.IsNamedBy(attribute), n.Given && attribute == "name" && value == "default":
		return false
	case attribute == "annotation":
		// It says which tool wrote the object, and converge has taken that tool's place.
		return !strings.HasPrefix(value, "orchestrator:")
	case saysNone(attribute, value) && saysNone(attribute, initial):
		return false
	}
	normal := normalIn(n.Kind)
	return normal(attribute, value) != normal(attribute, initial)
}

// IsNamedBy reports whether an attribute is part of the object's RN.
func (n *Node) IsNamedBy(attribute string) bool {
	endsRN := slices.Contains([]string{"name", "type", "localId"}, attribute) && strings.HasSuffix(n.DN, "-"+n.Attributes[attribute])
	return endsRN || n.Facts.Names(attribute)
}

// saysNone knows APIC's three ways to say nothing, in an attribute that is not free text.
func saysNone(attribute, value string) bool {
	_, isName := namedClass(attribute)
	isText := isName || slices.Contains([]string{"descr", "name", "nameAlias", "value"}, attribute)
	return value == "" || !isText && (value == "none" || value == "unspecified")
}

// Orchestrator names the other system that keeps the object, in a form for a file's name, or is "".
func (n *Node) Orchestrator() string {
	tool, _ := strings.CutPrefix(n.Attributes["annotation"], "orchestrator:")
	switch {
	case strings.HasPrefix(tool, "msc") && tool != n.Attributes["annotation"]:
		return "ndo"
	case tool == "aci-containers-controller":
		return "kubernetes"
	case tool == "aim":
		return "openstack"
	}
	return ""
}

// Secrets lists, in order, the secret attributes that an object has or may have.
func (n *Node) Secrets() []string {
	names := slices.Concat(n.Facts.WriteOnly, n.Facts.Secret)
	for attribute := range n.Attributes {
		if n.IsChosen(attribute) && n.Facts.MayBeSecret(attribute) {
			names = append(names, attribute)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// HasSecret reports whether a secret is set, and whether that can be known.
func (n *Node) HasSecret(attribute string) (has, known bool) {
	if value, readable := n.Attributes[attribute]; readable || slices.Contains(n.hidden, attribute) {
		return value != "" || !readable, true
	}
	switch n.Kind + "." + attribute {
	case "aaaUser.pwd", "vmmUsrAccP.pwd", "snmpUserP.authKey", "datetimeNtpAuthKey.key", "macsecKeyPol.preSharedKey", "fvKeyPol.preSharedKey":
		return true, true
	case "ospfIfP.authKey":
		return n.Get("authType") != "none", true
	case "bfdMhNodeP.key", "bfdMhIfP.key":
		return n.Get("type") != "none", true
	case "pimIfPol.secureAuthKey":
		return n.Get("authT") != "none", true
	case "snmpUserP.privKey":
		return n.Get("privType") != "none", true
	case "pkiExportEncryptionKey.passphrase":
		return n.Get("strongEncryptionEnabled") == "yes", true
	case "licenseLicPolicy.regTokenId":
		registered := n.Get("regAdminState") == "register" && n.Get("mode") != "offline" && n.Get("url") == ""
		return registered, registered
	}
	return false, false
}
