package reading_test

import (
	"strings"
	"testing"
)

func TestSecretThatAnotherEditMovesIsNotToldAsEdited(t *testing.T) {
	const model = `apic:
  fabric_policies:
    proxy_policy:
      http:
        url: http://proxy.example.com:8080
        username: apic
        password: first-password
    aaa:
      radius_providers:
        - hostname_ip: radius.example.com
          key: first-key
          monitoring: true
          monitoring_password: probe-password
          monitoring_username: probe
`
	const (
		proxy  = "~ fabric_policies.proxy_policy  data/model.yaml:3"
		radius = "~ fabric_policies.aaa.radius_providers[radius.example.com]  data/model.yaml:10"
	)
	repo := sandboxed(t, model)
	repo.Converge("--allow", "all")
	repo.Model(strings.NewReplacer("8080", "3128", "true", "false", "first-key", "second-key").Replace(model))
	lists(t, repo.Run("plan"),
		proxy, "http.url: (secret) -> (secret)  data/model.yaml:5", "http.password: (secret) -> (secret) (sent with this edit)",
		radius, "key: (secret) -> (secret)  data/model.yaml:11", "monitoring: true -> false  data/model.yaml:12",
		"monitoring_password: (secret) -> (none) (as a result)", "monitoring_username: probe -> default (as a result)")
	repo.Model(strings.Replace(model, "username: apic", "", 1))
	lists(t, repo.Run("plan"), proxy, "http.username: (secret) -> (none)  data/model.yaml:3", "http.password: (secret) -> (none) (as a result)")
	repo.Model(strings.Replace(model, "first-password", "second-password", 1))
	lists(t, repo.Run("plan"), proxy, "http.password: (secret) -> (secret)  data/model.yaml:7")
}

func TestListOfItemsIsNotToldAsAValue(t *testing.T) {
	repo := sandboxed(t, `apic:
  fabric_policies:
    vmware_vmm_domains:
      - name: dvs
        vlan_pool: pool
        delimiter: "+"
        uplinks: [{id: 1, name: a}, {id: 2, name: b}, {id: 3, name: c}]
`)
	repo.Converge().Omits(", ,")
	repo.Replace(modelFile, "+", "=")
	repo.Run("plan").Says("delimiter: + -> =  data/model.yaml:6").Omits("uplinks: ")
	repo.Replace(modelFile, "=", "+")
	repo.Replace(modelFile, ", {id: 3, name: c}", "")
	repo.Run("plan").Says("uplinks: 3 -> 2 (as a result)", "- fabric_policies.vmware_vmm_domains[dvs].uplinks[3]")
}

func TestKeyThatAnotherBringsIntoPlayFollowsIt(t *testing.T) {
	repo := sandboxed(t, "apic:\n  tenants: [{name: t}]\n  fabric_policies:\n    control_plane_mtu:\n      apic_mtu_apply: true\n")
	repo.Converge()
	repo.Replace(modelFile, "true\n", "true\n      mtu: 1500\n")
	lists(t, repo.Run("plan"),
		"~ fabric_policies.control_plane_mtu  data/model.yaml:4", "mtu: 9000 -> 1500  data/model.yaml:6", "apic_mtu_apply: false -> true (as a result)")
}

func TestEditThatLeavesItsOwnAttributeAloneIsNamedAsTheCause(t *testing.T) {
	const (
		strength = "password_strength_check: true"
		perVLAN  = "per_vlan_mcp: true"
		nullHop  = "next_hops: [{ip: 0.0.0.0/0, type: none}]"
		model    = `apic:
  fabric_policies:
    aaa:
      management_settings:
        password_strength_profile: {password_mininum_length: 12}
        ` + strength + `
  access_policies:
    interface_policies:
      mcp_policies:
        - name: m
          max_vlans: 512
          ` + perVLAN + `
  tenants:
    - name: t
      vrfs: [{name: v}]
      l3outs:
        - name: wan
          vrf: v
          domain: d
          nodes:
            - node_id: 101
              router_id: 198.51.100.1
              static_routes:
                - prefix: 203.0.113.0/24
                  ` + nullHop + "\n"
	)
	repo := sandboxed(t, model)
	repo.Converge("--allow", "all")
	repo.Model(strings.NewReplacer(strength, "", perVLAN, "", nullHop, "").Replace(model))
	repo.Apply("--allow", "all").Exits(0).Says("management_settings.password_strength_check: true -> (none)  data/model.yaml:4\n",
		"per_vlan_mcp: true -> (none)  data/model.yaml:10\n      max_vlans: 512 -> 256 (as a result)\n", "next_hops: 0.0.0.0/0 -> (none)  data/model.yaml:24\n")
	repo.Model(model)
	repo.Run("plan").Says("management_settings.password_strength_check: (none) -> true  data/model.yaml:6\n",
		"per_vlan_mcp: (none) -> true  data/model.yaml:12\n", "ip: (none) -> 0.0.0.0/0  data/model.yaml:25\n")
}
