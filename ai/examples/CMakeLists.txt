# Builds the example host against the installed library, both ways.
cmake_minimum_required(VERSION 3.10)
project(miner C)
find_package(BestiaryAI 0.2 REQUIRED)

foreach(kind static shared)
  add_executable(host-${kind} host.c)
  target_link_libraries(host-${kind} BestiaryAI::${kind})
endforeach()
