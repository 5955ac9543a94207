package manual_test

import (
	"os"
	"strings"
	"testing"
)

func aciModule(inputs string) string {
	return "module \"aci\" {\n  source = \"netascode/nac-aci/aci\"\n" + inputs + "\n}\n"
}

const (
	readsData  = `yaml_directories = ["data"]` + "\n"
	everything = "manage_access_policies = true\nmanage_fabric_policies = true\nmanage_pod_policies = true\n" +
		"manage_node_policies = true\nmanage_interface_policies = true\nmanage_tenants = true\n"
	sdwanModule = "module \"wan\" {\n  source = \"git::https://example.net/terraform-sdwan-nac-sdwan.git\"\n  yaml_directories = [\"wan/\"]\n}\n"
)

func TestInitLeavesUnmanagedWhatTerraformDid(t *testing.T) {
	repo := newRepo(t)
	repo.Write("main.tf", "provider \"aci\" {\n  password = \"Hunter2\"\n}\n"+
		aciModule(readsData+"manage_access_policies = false\nmanage_tenants = true\nmanaged_tenants = [\"prod\"]"))
	repo.Write(".gitlab-ci.yml", "terraform: {script: [terraform apply]}\n")
	repo.Model("apic:\n  tenants: [{name: prod}, {name: lab}]\n  access_policies: {vlan_pools: [{name: servers}]}\n")
	repo.Write("data/archive/old.yaml", "apic: {tenants: [{name: prod, alias: archived}]}")
	repo.Run("init").Exits(0).Says(`main.tf:4: module "aci"`, "validate --fix", "mv .gitlab-ci.yml.new .gitlab-ci.yml").Omits("Hunter2")
	repo.Run("plan", "--sandbox").Exits(0).Says("tenants[prod]").Omits("tenants[lab]", "servers", "archived")
	same(t, repo.Read(".gitlab-ci.yml"), "terraform: {script: [terraform apply]}\n")
}

func TestInitCarriesTheInputsOver(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"everything": {map[string]string{"main.tf": aciModule(readsData + everything)}, "paths: [data]\n"},
		"from Windows": {
			map[string]string{"main.tf": "\ufeff" + strings.ReplaceAll(aciModule(`yaml_files = ["data\\a.yaml"]`+"\nmanage_tenants = \"true\""), "\n", "\r\n")},
			"paths: [data/a.yaml]\nonly:\n  - tenants\n",
		},
		"variables and locals": {map[string]string{
			"aci.tf":           aciModule("yaml_directories = [\"${path.module}/${local.folder}\"]\nmanage_interface_policies = var.ports\nmanaged_interface_policies_nodes = var.nodes"),
			"variables.tf":     "variable \"ports\" {\n  default = false\n  validation {}\n}\nvariable \"nodes\" {\n  type = list(number)\n  default = [101]\n}\n",
			"locals.tf":        "locals {\n  folder = \"data/${local.site}\"\n  site = \"dc1\"\n  other = file(\"x\")\n}\n",
			"terraform.tfvars": "ports = true\n",
		}, "paths: [data/dc1]\nonly:\n  - apic.interface_policies.nodes[101]\n"},
		"both modules": {map[string]string{"main.tf": aciModule(readsData+"manage_tenants = true") + sdwanModule}, "paths: [data, wan]\nonly:\n  - tenants\n  - sdwan\n"},
		"JSON": {
			map[string]string{"main.tf.json": `{"module": {"aci": {"source": "./local", "yaml_files": ["a, b.yaml"], "manage_pod_policies": true}}}`},
			"paths: [\"a, b.yaml\"]\nonly:\n  - pod_policies\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newRepo(t)
			for file, content := range c.files {
				repo.Write(file, content)
			}
			repo.Run("init").Exits(0).Omits("example")
			_, settings, _ := strings.Cut(repo.Read("converge.yaml"), "\n")
			settings, _, _ = strings.Cut(settings, "\n#")
			same(t, settings, c.want)
		})
	}
}

func TestInitDoesNotGuessAtTerraform(t *testing.T) {
	repo := newRepo(t)
	for text, says := range map[string]string{
		aciModule(readsData + "manage_tenants = var.unset"):                "main.tf:4: only Terraform can work out manage_tenants",
		aciModule(readsData + "manage_tenants = [1]"):                      "main.tf:4: manage_tenants: bool required",
		aciModule(readsData):                                               "manages nothing",
		aciModule("model = local.model"):                                   "save that as YAML",
		aciModule(readsData + everything + "count = 2"):                    "count or for_each",
		aciModule(readsData+everything) + aciModule("manage_tenants = no"): "second block",
		"module \"aci\" {\n":                                               "main.tf:1",
	} {
		repo.Write("main.tf", text)
		repo.Run("init").Exits(1).Says(says, "nothing was written")
		if entries, _ := os.ReadDir(repo.Dir); len(entries) != 1 {
			t.Fatalf("init left %v", entries)
		}
	}
}
