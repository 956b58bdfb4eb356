package manifest

import "testing"

func TestMask(t *testing.T) {
	objects, err := Parse(`{apiVersion: v1, kind: Secret, metadata: {name: s},
	  stringData: {short: admin, plain: "a b&c/d!", file: "first line of the file\nsecond line of the file\n"}}`)
	if err != nil {
		t.Fatal(err)
	}
	var masker Masker
	masker.AddObjects(objects)
	for text, want := range map[string]string{
		"sent a b&c/d! twice":                     "sent (hidden) twice",
		"GET /?p=a+b%26c%2Fd%21":                  "GET /?p=(hidden)",
		`{"msg": "tried a b\u0026c/d!"}`:          `{"msg": "tried (hidden)"}`,
		"it was cut at a b&c...":                  "it was cut at (hidden)...",
		"...&c/d! was the end":                    "...(hidden) was the end",
		"...ond line of the...":                   "...(hidden)...",
		"waiting... done":                         "",
		"as YSBiJmMvZCE=":                         "as (hidden)",
		"near 'second line of the file'":          "near '(hidden)'",
		"postgres://app:s3cr3t@db/shop":           "postgres://app:(hidden)@db/shop",
		"DB_PASSWORD=opensesame is wrong":         "DB_PASSWORD=(hidden) is wrong",
		`{"apiKey": "abcdefgh"}`:                  `{"apiKey": (hidden)}`,
		"Authorization: Bearer abc.def.ghi":       "Authorization: Bearer (hidden)",
		"run --token abcdefgh --verbose":          "run --token (hidden) --verbose",
		"user admin may not sign in":              "",
		`secret "db-credentials" not found`:       "",
		"cannot read secret: not found":           "",
		"secretName=db-credentials":               "",
		"couldn't find key password in Secret db": "",
	} {
		if want == "" {
			want = text
		}
		if got := masker.Mask(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
