"""The numbers of the Galleries that have rules of their own."""

TAR_PIT, KEYSTONE, LOST_SPIRIT, SPRING, BONES, ARENA, MIRRORS, AAHOTEP = range(4, 12)
WELL, PILENKIKNAY = 15, 16
