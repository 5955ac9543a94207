package apic

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// query holds a request's options.
type query struct {
	user User

	target        string   // query-target
	targetClasses classSet // target-subtree-class
	filter        filter   // query-target-filter
	subtree       string   // rsp-subtree
	subtreeFilter classSet // rsp-subtree-class
	include       []string // rsp-subtree-include
	properties    string   // rsp-prop-include

	page       int
	pageSize   int // 0 if the result is not paged
	orderBy    string
	descending bool
}

// classSet is a list of classes. A nil one allows all.
type classSet map[*class]bool

func (s *Simulator) parseQuery(raw string) (query, error) {
	q := query{target: "self", subtree: "no", properties: "all"}
	options, err := url.ParseQuery(raw)
	if err != nil {
		return q, refusal(codeBadRequest, "Request failed, malformed query")
	}
	for option := range options {
		if err := s.parseOption(&q, option, options.Get(option)); err != nil {
			return q, err
		}
	}
	return q, nil
}

func (s *Simulator) parseOption(q *query, option, value string) (err error) {
	valid := true
	switch option {
	case "query-target":
		q.target, valid = value, oneOf(value, "self", "children", "subtree")
	case "rsp-subtree":
		q.subtree, valid = value, oneOf(value, "no", "children", "full", modified)
	case "rsp-prop-include":
		q.properties, valid = value, oneOf(value, "all", "config-only", "naming-only")
	case "rsp-subtree-include":
		q.include = strings.Split(value, ",")
		valid = !slices.ContainsFunc(q.include, func(part string) bool {
			return !oneOf(part, "faults", "health", "count", "required", "no-scoped", "subtree")
		})
	case "target-subtree-class":
		q.targetClasses, err = s.parseClasses(value)
	case "rsp-subtree-class":
		q.subtreeFilter, err = s.parseClasses(value)
	case "query-target-filter":
		q.filter, err = s.parseFilter(value, 0)
	case "page":
		q.page, valid = parseCount(value, 0)
	case "page-size":
		q.pageSize, valid = parseCount(value, 1)
	case "order-by":
		reference, direction, _ := strings.Cut(value, "|")
		_, q.orderBy, err = s.parseProperty(reference)
		q.descending, valid = direction == "desc", oneOf(direction, "", "asc", "desc")
	default:
		valid = false
	}
	if !valid {
		return refusal(codeBadRequest, "Request failed, invalid query option %s=%s", option, value)
	}
	return err
}

func oneOf(value string, allowed ...string) bool { return slices.Contains(allowed, value) }

func parseCount(text string, least int) (int, bool) {
	count, err := strconv.ParseInt(text, 10, 32)
	return int(count), err == nil && int(count) >= least
}

func (s *Simulator) parseClasses(list string) (classSet, error) {
	set := classSet{}
	for name := range strings.SplitSeq(list, ",") {
		c, err := s.queriedClass(name)
		if err != nil {
			return nil, err
		}
		set[c] = true
	}
	return set, nil
}

func (s *Simulator) queriedClass(name string) (*class, error) {
	if c := s.class(name); c != nil {
		return c, nil
	}
	return nil, refusal(codeBadRequest, "%s", strings.ReplaceAll(s.options.UnknownClassText, "%s", name))
}

// parseProperty reads CLASS.PROPERTY.
func (s *Simulator) parseProperty(reference string) (*class, string, error) {
	name, property, _ := strings.Cut(reference, ".")
	c, err := s.queriedClass(name)
	if err != nil {
		return nil, "", err
	}
	_, known := c.layout().index[property]
	known = known || oneOf(property, "dn", "rn", "uid", "modTs") || c.target != "" && oneOf(property, "state", "stateQual", "tDn", "tCl")
	if !known {
		return nil, "", refusal(codeBadRequest, "Request failed, property %s not found in class %s", property, name)
	}
	return c, property, nil
}
