populace_layer(people USES core LIBRARIES ${UNISTRING} TEST_USES conditions)
