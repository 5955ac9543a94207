package mapping

import (
	"slices"

	"github.com/nacconverge/nacconverge/schema"
)

// Many repositories hold a copy of netascode's own defaults file. Such a copy asks for nothing,
// so it must neither change what is sent nor make converge take over a fabric-wide setting.

// Chosen reports whether the model has a key, or its defaults: change the key's value.
func Chosen(value schema.Value) bool {
	return value.Written() || value.Named() && !slices.Equal(value.Texts(), value.Row().Default().Texts())
}

// unreadNetascodeDefaults gives, by key, the values of that file that the Terraform module never reads.
var unreadNetascodeDefaults = map[string]string{
	"multicast_arp_drop": "false", "public": "false", "include_apic": "false",
	"from_prefix_length": "unspecified", "to_prefix_length": "unspecified",
	"nud_retransmit_base": "1", "nud_retransmit_interval": "1000", "nud_retransmit_count": "3",
	"global_domain": "0", "profile": "aes67",
	"announce_interval": "1", "announce_timeout": "3", "sync_interval": "-3", "delay_interval": "-2",
	"link_delay_interval": "0", "per_vlan_mcp": "true", "strict_mode": "false",
}

// unlessNetascodeDefault expands a key only if the user chose its value.
func unlessNetascodeDefault(s *scope) {
	if s.value.Written() || Chosen(s.value) && s.value.Text() != unreadNetascodeDefaults[s.value.Key()] {
		s.applyRow()
	}
}

// limitProbedVLANs sends MCP's limit only along with the setting that it limits.
func limitProbedVLANs(s *scope) {
	if s.object.Attributes.Get("mcpPduPerVlan") == "on" {
		s.applyRow()
	}
}
