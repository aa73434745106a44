fn main(){ dealvet::exp() }
