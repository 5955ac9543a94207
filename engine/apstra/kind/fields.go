package kind

import (
	"encoding"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nacconverge/nacconverge/schema/emit"

	"github.com/nacconverge/nacconverge/schema"
)

// The model's keys that the code treats specially. Attributes are named after the model's keys.
const (
	keyVLAN         = "vlan_id"
	keyVNI          = "vni"
	keyPolicy       = "routing_policy"
	keyAddressing   = "ip_addressing_type"
	keyDHCPServers  = "dhcp_servers"
	keyType         = "type"
	keyZone         = "routing_zone"
	keyMTU          = "l3_mtu"
	keyReservedVLAN = "reserved_vlan_id"
	keyDHCP         = "dhcp_service_enabled"
	keyBindings     = "bindings"
	keyServerLinks  = "export_policy.export_l3_edge_server_links"
)

// automatic is the value of a key that has left the model and is Apstra's to choose again.
const automatic = "automatic"

// IsAutomatic reports whether Apstra chooses the attribute's value when the model does not.
func IsAutomatic(attribute string) bool {
	if strings.Contains(attribute, keyAddresses+"[") {
		return true
	}
	last := attribute[strings.LastIndex(attribute, ".")+1:]
	return slices.Contains([]string{keySpeed, keyHostname, keyASN, keyLoopbackIPv4, keyLoopbackIPv6}, last) ||
		last == keyVLAN || last == keyVNI || last == keyMTU || strings.HasSuffix(last, "_subnet") || strings.HasSuffix(last, "_gateway")
}

func resetValue(attribute string) (string, bool) {
	if attribute == keyAddressing {
		return "ipv4", true
	}
	if IsAutomatic(attribute) {
		return automatic, true
	}
	return "", false
}

func normal(attribute, value string) string {
	if value == automatic && IsAutomatic(attribute) {
		return ""
	}
	return value
}

// field converts one attribute between text and its place in a resource. Equal values give equal text. The schema has
// checked the text already, so set cannot fail: it reads "" and automatic as the zero value.
type field struct {
	key string
	get func() string
	set func(string)
	// load takes the value from the model.
	load func(schema.Value)
	// export gives the value as the model would have it, or nil for none.
	export func() *emit.Value
}

func fieldOf[T any](key string, place *T, format func(T) string, parse func(string) T) field {
	set := func(text string) { *place = parse(text) }
	return field{
		key: key, get: func() string { return format(*place) }, set: set,
		load: func(v schema.Value) { set(v.Text()) }, export: func() *emit.Value { return textOrNone(format(*place)) },
	}
}

// setField is a list whose order and repeats mean nothing.
func setField[T any](key string, place *[]T, format func(T) string, parse func(string) T) field {
	f := fieldOf(key, place,
		func(items []T) string { return joinSet(Convert(items, format)) },
		func(text string) []T { return Convert(splitList(text), parse) })
	f.load = func(v schema.Value) { *place = Convert(v.Texts(), parse) }
	f.export = func() *emit.Value { return listOf(splitList(f.get())) }
	return f
}

func textField(key string, place *string) field { return fieldOf(key, place, same, same) }

func numberField(key string, place *int) field {
	return fieldOf(key, place, formatNumber, parseNumber)
}

func flagField(key string, place *bool) field {
	return fieldOf(key, place, strconv.FormatBool, func(text string) bool { return text == "true" })
}

func same(text string) string { return text }

func formatNumber(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

func parseNumber(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}

func formatIP[T encoding.TextMarshaler](value T) string {
	text, _ := value.MarshalText() // empty for the zero value
	return string(text)
}

func parsePrefix(text string) netip.Prefix {
	prefix, _ := netip.ParsePrefix(text)
	return prefix
}

func parseAddress(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	return address
}

// Convert maps a list. It never returns nil, since Apstra takes null and an empty list differently.
func Convert[From, To any](items []From, each func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}

const listSeparator = ", "

// joinList escapes commas, which the names of pools and switches may hold.
func joinList(items []string) string {
	return strings.Join(Convert(items, func(item string) string {
		return strings.ReplaceAll(strings.ReplaceAll(item, "%", "%25"), ",", "%2C")
	}), listSeparator)
}

func joinSet(items []string) string {
	return joinList(slices.Compact(slices.Sorted(slices.Values(items))))
}

func splitList(text string) []string {
	if text == "" {
		return nil
	}
	return Convert(strings.Split(text, listSeparator), func(item string) string {
		return strings.ReplaceAll(strings.ReplaceAll(item, "%2C", ","), "%25", "%")
	})
}
