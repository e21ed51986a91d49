package cli

import (
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestSizesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]int64{
		"200MB": 200e6, "200 mb": 200e6, " 200M\r": 200e6, "200\u00a0MB": 200e6, "200Mi": 200 << 20, "1.5 GiB": 3 << 29, "2g": 2e9,
		".5G": 500e6, "0.125GB": 125e6, "512KiB": 512 << 10, "200000000": 200e6, "200,000,000": 200e6, "0": 0, "0MB": 0,
	} {
		got, err := parseMaxData(text)
		expect.NoError(t, err)
		expect.Equal(t, text, got, want)
	}
	for text, want := range map[string]string{
		"200": "needs a unit, as in 200MB or 200GB", "1.5": "needs a unit", "0.5": "needs a unit", "1048576": "needs a unit",
		"1,5GB": "fraction or thousands", "1,500 MB": "fraction or thousands", "1.500MB": "fraction or thousands", "1.000,5MB": "fraction or thousands",
		"200B": "too small", "20k": "too small", "0.1B": "too small",
		"-1": "not a size", "lots": "not a size", "80%": "not a size", "1e9": "not a size", "10EB": "not a size", " ": "not a size",
	} {
		_, err := parseMaxData(text)
		expect.Error(t, err, want)
	}
}
