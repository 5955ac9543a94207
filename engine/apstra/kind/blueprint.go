package kind

var blueprintKind = Kind{
	Name:  Blueprint,
	Pools: []PoolGroup{{keyZoneVNIPools, "vni", "evpn_l3_vnis"}, {keyVNIPools, "vni", "vxlan_vn_ids"}, {keyLinkPools, "ip", "to_generic_link_ips"}},
}
