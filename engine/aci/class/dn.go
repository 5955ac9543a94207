package class

import (
	"iter"
	"strings"
)

// Universe is the top of the configuration, and CommonTenant holds what every tenant may use.
const (
	Universe     = "uni"
	CommonTenant = "uni/tn-common"
)

// TenantPrefix starts the DN of each tenant.
const TenantPrefix = "uni/tn-"

// slashes yields the index of each slash that parts two RNs. Those inside brackets do not.
func slashes(dn string) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth := 0
		for i := range len(dn) {
			switch {
			case dn[i] == '[':
				depth++
			case dn[i] == ']' && depth > 0:
				depth--
			case dn[i] == '/' && depth == 0 && !yield(i):
				return
			}
		}
	}
}

// SplitDN parts a DN into its parent and its last RN.
func SplitDN(dn string) (parent, rn string) {
	plain, _, _ := strings.Cut(dn, "[")
	last := strings.LastIndexByte(plain, '/')
	for i := range slashes(dn[len(plain):]) {
		last = len(plain) + i
	}
	return dn[:max(last, 0)], dn[last+1:]
}

// IsOneRN reports whether a text has its brackets matched, and no slash outside them.
func IsOneRN(text string) bool {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth < 0 || depth == 0 && text[i] == '/' {
			return false
		}
	}
	return depth == 0
}

// ParentDN is the DN without its last RN.
func ParentDN(dn string) string {
	parent, _ := SplitDN(dn)
	return parent
}

// Ancestors yields the DNs above one, nearest first.
func Ancestors(dn string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for above := ParentDN(dn); above != ""; above = ParentDN(above) {
			if !yield(above) {
				return
			}
		}
	}
}

// firstRNs returns the DN cut after the given number of RNs.
func firstRNs(dn string, count int) string {
	for i := range slashes(dn) {
		if count--; count == 0 {
			return dn[:i]
		}
	}
	return dn
}

// RootOf returns the subtree that one request may read or write: a tenant, a VMM
// domain, or another child of uni.
func RootOf(dn string) string {
	if strings.HasPrefix(dn, "uni/vmmp-") {
		return firstRNs(dn, 3)
	}
	return firstRNs(dn, 2)
}

// TenantOf returns the DN of the tenant that holds an object, or "".
func TenantOf(dn string) string {
	if strings.HasPrefix(dn, TenantPrefix) {
		return firstRNs(dn, 2)
	}
	return ""
}

// Within reports whether a DN is another, or lies below it.
func Within(dn, outer string) bool {
	return strings.HasPrefix(dn, outer) && (len(dn) == len(outer) || dn[len(outer)] == '/')
}

// Fill replaces each {name} in a template. It fails if a name has no value.
func Fill(template string, value func(name string) (string, bool)) (string, bool) {
	if !strings.Contains(template, "{") {
		return template, true
	}
	text := make([]byte, 0, 128)
	for {
		before, rest, found := strings.Cut(template, "{")
		text = append(text, before...)
		if !found {
			return string(text), true
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		part, known := value(name)
		if !known {
			return name, false
		}
		text = append(text, part...)
	}
}

// L3OutOf returns the DN of the L3Out that holds an object, or "".
func L3OutOf(dn string) string {
	if l3out := firstRNs(dn, 3); strings.HasPrefix(l3out[len(TenantOf(dn)):], "/out-") {
		return l3out
	}
	return ""
}

// AnyAncestor reports whether a DN lies below one of some others.
func AnyAncestor(dn string, among map[string]bool) bool {
	for above := range Ancestors(dn) {
		if among[above] {
			return true
		}
	}
	return false
}

// NearestAbove returns the closest of the objects that holds a DN, or "".
func NearestAbove[T any](dn string, objects map[string]*T) string {
	for above := range Ancestors(dn) {
		if objects[above] != nil {
			return above
		}
	}
	return ""
}
