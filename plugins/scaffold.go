package plugins

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const sdkModule = "github.com/nacconverge/nacconverge/plugins/sdk"

//go:embed sdk/sdk.go sdk/value.go sdk/plan.go sdk/flow.go sdk/trail.go sdk/selector.go sdk/selector/selector.go starter
var embedded embed.FS

func sdkFiles() fs.FS {
	files, _ := fs.Sub(embedded, "sdk") // fails only for an invalid name
	return files
}

// Starter returns the files of a small working policy in "go" or "rego".
func Starter(language string) (fs.FS, error) {
	return fs.Sub(embedded, "starter/"+language)
}

// Scaffold copies the files of a policy into dir, which must be new or empty, and names the policy after dir. A Go policy
// gets its own copy of the SDK, so that it builds anywhere with no download.
func Scaffold(dir string, files fs.FS) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	manifest, err := fs.ReadFile(files, ManifestFile)
	if err != nil {
		return err
	}
	write := os.CopyFS
	if _, err := fs.Stat(files, "main.go"); err == nil {
		write = writeGoPolicy
	}
	if err := write(dir, files); err != nil {
		return err
	}
	name := folderName(dir)
	if !regexp.MustCompile(`^[a-zA-Z][\w.-]*$`).MatchString(name) {
		name = fmt.Sprintf("%q", name)
	}
	return writeFiles(dir, map[string]string{
		ManifestFile: regexp.MustCompile(`(?m)^name:.*`).ReplaceAllLiteralString(string(manifest), "name: "+name),
		".gitignore": ModuleFile + "\n",
	})
}

func writeGoPolicy(dir string, files fs.FS) error {
	const goVersion = "\n\ngo 1.24\n"
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(dir, "sdk"), sdkFiles()); err != nil {
		return err
	}
	return writeFiles(dir, map[string]string{
		"go.mod":     "module policy" + goVersion + strings.ReplaceAll("\nrequire SDK v0.0.0\n\nreplace SDK => ./sdk\n", "SDK", sdkModule),
		"sdk/go.mod": "module " + sdkModule + goVersion,
	})
}

func writeFiles(dir string, contents map[string]string) error {
	for name, content := range contents {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			return err
		}
	}
	return nil
}
