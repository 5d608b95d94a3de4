# Runs the program TORCH, and looks at two pixels of its picture.
execute_process(COMMAND ${TORCH} OUTPUT_FILE torch.ppm COMMAND_ERROR_IS_FATAL ANY)

function(expect_pixel x y pattern)
    math(EXPR offset "15 + 3 * (640 * ${y} + ${x})")
    file(READ torch.ppm rgb OFFSET ${offset} LIMIT 3 HEX)
    if(NOT rgb MATCHES "^${pattern}$")
        message(FATAL_ERROR "The pixel at ${x},${y} is ${rgb}, and not ${pattern}")
    endif()
endfunction()

# Endless fog shows its own colour, which is 28.6, 40.8 and 63.2 as sRGB codes.
expect_pixel(300 20 "1[cd]2[89](3f|40)")
# Where the beam crosses unlit ground, the air has more red than blue.
expect_pixel(335 215 "[5-9]...4.")
