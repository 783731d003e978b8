package secret

import (
	"crypto/aes"
	"crypto/cipher"
)

// Encrypt hides a text from anyone who lacks a key of 32 bytes, such as a Hash.
func Encrypt(key, plain []byte) ([]byte, error) {
	aead, err := newCipher(key)
	if err != nil {
		return nil, err
	}
	return aead.Seal(nil, nil, plain, nil), nil //nolint:gosec // it draws its own nonce
}

// Decrypt undoes Encrypt.
func Decrypt(key, encrypted []byte) ([]byte, error) {
	aead, err := newCipher(key)
	if err != nil {
		return nil, err
	}
	return aead.Open(nil, nil, encrypted, nil)
}

func newCipher(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
