"""The maker's and owner's tools: the doctor, enrolment, the print kit and the support bundle."""
