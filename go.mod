module github.com/parasuite/parasuite

go 1.18

require github.com/stretchr/testify v1.12.1
