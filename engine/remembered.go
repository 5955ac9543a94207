package engine

import (
	"sync"

	"github.com/nacconverge/nacconverge/schema"
)

// remembered reads the model that some records were made from. It reads each outermost
// item, such as a tenant, when it is first asked for, so a small edit does not pay for the rest.
type remembered struct {
	records map[string]*Record
	unfed   map[string]string

	mu     sync.Mutex
	values map[string]string
	unread map[string][]*Record
}

// at gives the keptText of what was written at a path.
func (m *remembered) at(path string) (value string, written bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.start()
	}
	item := schema.OutermostItem(path)
	for _, record := range m.unread[item] {
		m.read(record)
	}
	delete(m.unread, item)
	value, written = m.values[path]
	if kept, isUnfed := m.unfed[path]; isUnfed && written {
		value = kept
	}
	return value, written
}

// start reads what does not stay within one item: what encloses the items, and the keys that feed an object from outside its own.
func (m *remembered) start() {
	m.values, m.unread = map[string]string{}, map[string][]*Record{}
	for _, record := range m.records {
		if record == nil {
			continue
		}
		item := schema.OutermostItem(record.Path)
		if item == "" || m.unread[item] == nil || record.Origins.reachOutside(item, record.Path) {
			m.read(record)
		}
		m.unread[item] = append(m.unread[item], record)
	}
	for path := range m.unfed {
		if _, own := m.values[topKey(path)]; own {
			m.enclose(path)
		}
	}
}

func (m *remembered) read(record *Record) {
	// An object's own path may be that of a default, but an item is always written.
	item := record.Path
	for record.Origins != nil && item != "" && !schema.IsItem(item) {
		item = schema.Enclosing(item)
	}
	m.enclose(item)
	for _, origin := range record.Origins.from(record.Path) {
		m.enclose(origin.path)
		m.values[origin.path] = origin.value
	}
}

func (m *remembered) enclose(path string) {
	for _, known := m.values[path]; path != "" && !known; _, known = m.values[path] {
		m.values[path], path = "", schema.Enclosing(path)
	}
}
