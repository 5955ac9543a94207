package simulate

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// sealedFormat follows the simulators' own formats, so that an earlier converge refuses it by its number.
const sealedFormat = 2

// sealedState is a simulator's state, encrypted. It is done to the whole, because any value may
// come from !env, and a controller copies secrets into names and into routers' configurations.
type sealedState struct {
	Format int    `json:"format"`
	Sealed []byte `json:"sealed"`
}

func (f stateFiles) seal(state []byte) ([]byte, error) {
	key, err := f.sandboxKey()
	if err != nil {
		return nil, err
	}
	return json.Marshal(sealedState{sealedFormat, key.Seal(nil, nil, state, nil)})
}

// unseal returns a state that is not sealed as it is.
func (f stateFiles) unseal(content []byte) (state []byte, sealed bool, err error) {
	var envelope sealedState
	if !bytes.HasPrefix(content, fmt.Appendf(nil, `{"format":%d,"sealed":`, sealedFormat)) {
		return content, false, nil
	}
	key, err := f.sandboxKey()
	if err = errors.Join(err, json.Unmarshal(content, &envelope)); err != nil {
		return nil, true, err
	}
	if state, err = key.Open(nil, nil, envelope.Sealed, nil); err != nil {
		return nil, true, errors.New("it holds secrets, and was encrypted for another user or machine")
	}
	return state, true, nil
}

// sandboxKey is kept outside the repository, so that a copy of the folder gives no secret away.
// A user with no home to write to, as in some containers, has only the state's own folder.
func (f stateFiles) sandboxKey() (cipher.AEAD, error) {
	folder, err := os.UserConfigDir()
	if folder = filepath.Join(folder, "converge"); err != nil || os.MkdirAll(folder, 0o700) != nil {
		folder = f.State()
	}
	secret, err := readOrMakeKey(filepath.Join(folder, "sandbox.key"))
	if err != nil {
		return nil, fmt.Errorf("the sandbox's key: %w", err)
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return nil, fmt.Errorf("the sandbox's key in %s: %w", folder, err)
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// readOrMakeKey locks, so that two first runs end with one key.
func readOrMakeKey(file string) ([]byte, error) {
	lock := flock.New(file + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	key, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		key = make([]byte, 32)
		rand.Read(key)
		err = atomic.WriteFile(file, bytes.NewReader(key))
	}
	return key, err
}
