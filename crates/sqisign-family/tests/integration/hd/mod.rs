//! SQIsignHD and Π-signHD.
