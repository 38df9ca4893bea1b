// Four independent examples, set in a fishing port. Each prints what happens.
#pragma once

void skipper_keeps_watch();   // machine.cpp
void skipper_plans_supper();  // plan.cpp
void fleet_sails_home();      // formation.cpp
void boats_hail();            // barks.cpp
