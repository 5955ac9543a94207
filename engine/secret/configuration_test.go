package secret

import (
	"strings"
	"testing"
)

func TestSecretsInConfigurationAreMasked(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"username admin privilege 15 secret 9 HIDDEN",
		"+neighbor 192.0.2.1 password 7 HIDDEN",
		"-snmp-server community HIDDEN view all ro",
		"snmp-server host 192.0.2.1 vrf 1 version 2c HIDDEN udp-port 162",
		"snmp-server user u g v3 auth sha HIDDEN priv aes 128 HIDDEN",
		"server-private 192.0.2.1 port 49 key 6 HIDDEN",
		"pre-shared-key HIDDEN",
		"ntp authentication-key 1 md5 HIDDEN 7",
		"ip ospf message-digest-key 1 md5 HIDDEN",
		"standby 1 authentication text HIDDEN",
		"ppp pap sent-username u password 0 HIDDEN",
		"path ftp://user:HIDDEN@192.0.2.1/",
		`run-opts 1 "-e TEAGENT_ACCOUNT_TOKEN=HIDDEN"`,
		"value $CRYPT_CLUSTER$HIDDEN$HIDDEN",
		"value $6$HIDDEN",
		"AAAAB3NzaC1yc2EAAAADAQABAAABAQHIDDENHIDDENHIDDEN",
	} {
		if got := MaskConfig("hostname r1\n" + line + "\nip mtu 1400"); strings.Contains(got, "HIDDEN") || !strings.HasPrefix(got, "hostname r1\n") || !strings.HasSuffix(got, "\nip mtu 1400") {
			t.Errorf("%q became %q", line, got)
		}
	}
}
