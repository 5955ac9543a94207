package secret

import "testing"

func TestRedactorStrikesEverySpellingAndShortSecretsAsWords(t *testing.T) {
	var redactor Redactor
	for _, secret := range []string{"", "10", "a&b c", "long-secret", "long-secret-longer", `é<"/ x`} {
		redactor.Conceal(secret)
	}
	for text, want := range map[string]string{
		"key '10' refused on 10.0.0.10, node 101":                            "key '(secret)' refused on 10.0.0.10, node 101",
		`a&b c, a\u0026b c, a%26b+c`:                                         "(secret), (secret), (secret)",
		`é<\"/ x, é<\\\"/ x, \u00e9<\"/ x, %C3%A9%3C%22/%20x, é&lt;&#34;/ x`: "(secret), (secret), (secret), (secret), (secret)",
		"xlong-secret-longerx":                                               "x(secret)x",
		"community-" + Disguise("uni", "x"):                                  "community-(secret)",
	} {
		if got := redactor.Redact(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
