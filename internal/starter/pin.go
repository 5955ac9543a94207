package starter

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/natefinch/atomic"
)

// Release is an archive that a pipeline can run.
type Release struct{ Version, Platform, SHA256 string }

// PackagePath is where the pipeline looks for the archive, below its project in GitLab's API.
func (r Release) PackagePath() string {
	return fmt.Sprintf("packages/generic/converge/%s/converge_%[1]s_%s.tar.gz", r.Version, r.Platform)
}

// ReadRelease takes the version and the platform from the archive's name.
func ReadRelease(archive string) (Release, error) {
	name := regexp.MustCompile(`^converge_([\w.+-]+)_(linux_[a-z0-9]+)\.tar\.gz$`).FindStringSubmatch(filepath.Base(archive))
	if name == nil {
		return Release{}, fmt.Errorf("the jobs run on Linux, so they need an archive with a name like converge_1.0.0_linux_amd64.tar.gz, not %s", filepath.Base(archive))
	}
	content, err := os.ReadFile(archive)
	if err != nil {
		return Release{}, err
	}
	return Release{Version: name[1], Platform: name[2], SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}, nil
}

// Pin writes the release into the working folder's pipeline, changes nothing else in it, and returns its name.
func (r Release) Pin() (string, error) {
	file := WaitingPipelineFile
	pipeline, err := os.ReadFile(file)
	if err != nil {
		file = PipelineFile
		if pipeline, err = os.ReadFile(file); err != nil {
			return "", fmt.Errorf("%w; run pin in the folder that converge init made", err)
		}
	}
	for _, variable := range [][2]string{{"ARCHIVE_VERSION", r.Version}, {"ARCHIVE_PLATFORM", r.Platform}, {"ARCHIVE_SHA256", r.SHA256}} {
		line := regexp.MustCompile(`(?m)^( +` + variable[0] + `:) *[^\s#]+`)
		if len(line.FindAll(pipeline, 2)) != 1 {
			return "", fmt.Errorf("%s must set %s once; run converge init in a new folder, and copy the pipeline from there", file, variable[0])
		}
		pipeline = line.ReplaceAll(pipeline, []byte(`$1 "`+variable[1]+`"`))
	}
	target, _ := filepath.EvalSymlinks(file) // It has just been read.
	return file, atomic.WriteFile(cmp.Or(target, file), bytes.NewReader(pipeline))
}
