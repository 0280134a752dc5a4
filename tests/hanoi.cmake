# Runs the example of the library with ten discs. A tower takes the Frame-Stewart number of moves.
execute_process(COMMAND ${HANOI} 10 OUTPUT_VARIABLE census ERROR_VARIABLE solution
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "\n[0-9]+," " " layers "${census}")
string(JOIN " " expected
  "depth,states 1 3 6 12 30 30 66 96 126 210 330 318 462 816 1032 936 1044 1752 2610 3036 3528 3306"
  "4578 6318 9108 10674 11580 11844 13374 17124 23664 32184 36984 39810 38484 39768 45498 56838"
  "74880 91506 106134 109890 91878 63528 45474 32598 12978 1908 210 12\n")
if(NOT layers STREQUAL expected OR NOT solution MATCHES "^49 moves: AB ")
  message(FATAL_ERROR "hanoi printed:\n${census}${solution}")
endif()
