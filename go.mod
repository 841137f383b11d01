module github.com/parasuite/parasuite

go 1.18

require github.com/stretchr/testify v1.12.1

require go.yaml.in/yaml/v3 v3.0.5 // indirect
